import { useState } from "react";
import { Problem } from "startable";

/** Runs a request, and keeps the words of its refusal for the screen. */
export function useRequest() {
  const [sending, setSending] = useState(false);
  const [failure, setFailure] = useState("");

  async function send(request: () => Promise<unknown>) {
    setSending(true);
    setFailure("");
    try {
      await request();
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      setFailure(error.detail);
    } finally {
      setSending(false);
    }
  }

  return { send, sending, failure };
}
