import { useState } from "react";
import type { PickMove, Table, View } from "startable";
import { useRequest } from "./useRequest";

/** Offers whatever the View allows, so it knows the rules of neither game. */
export function Moves({ table, view }: { table: Table; view: View }) {
  const { send, sending, failure } = useRequest();
  const labels = view.text?.labels ?? [];

  return (
    <fieldset disabled={sending}>
      <legend>{view.text?.prompt}</legend>
      {view.legal_actions.map((action, index) => (
        <button key={labels[index]} type="button" onClick={() => send(() => table.act(action))}>
          {labels[index]}
        </button>
      ))}
      {view.pick && (
        // Each round has a new prompt, and so starts with nothing ticked.
        <Pick
          key={view.text?.prompt}
          pick={view.pick}
          labels={labels}
          onDone={(values) => send(() => table.pick(values))}
        />
      )}
      <p role="alert">{failure}</p>
    </fieldset>
  );
}

type PickProps = { pick: PickMove; labels: string[]; onDone: (values: number[]) => void };

function Pick({ pick, labels, onDone }: PickProps) {
  const [ticked, setTicked] = useState<number[]>([]);
  const toggle = (option: number) =>
    setTicked(ticked.includes(option) ? ticked.filter((x) => x !== option) : [...ticked, option]);
  const allowed = ticked.length >= pick.min && ticked.length <= pick.max;

  return (
    <>
      {pick.options.map((option, index) => (
        <label key={option}>
          <input
            type="checkbox"
            checked={ticked.includes(option)}
            onChange={() => toggle(option)}
          />
          {labels[index]}
        </label>
      ))}
      <button type="button" disabled={!allowed} onClick={() => onDone(ticked)}>
        Confirm
      </button>
    </>
  );
}
