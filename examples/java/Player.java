// Plays Startups against two bots, with nothing but Java 17:  java Player.java [URL]
// It picks fields out with patterns, to need no library. A real program should parse the JSON.

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.UUID;
import java.util.regex.Pattern;

public class Player {
    static final HttpClient CLIENT = HttpClient.newHttpClient();

    public static void main(String[] args) throws Exception {
        var sessions = (args.length > 0 ? args[0] : "http://127.0.0.1:8000") + "/v1/sessions";
        var created = post(sessions, "none", """
            {"game": "startups", "seats": [{"name": "Duke"}, {}, {}]}""");
        var table = sessions + "/" + find(created, "\"id\":\"(\\w+)\"");
        var host = find(created, "\"host\":\"([^\"]+)\"");
        var seat = find(created, "\"seats\":\\[\"([^\"]+)\"");

        post(table + "/start", host, """
            {"bot": "standard"}""");
        // Bots reply within the request, so it is our turn in every answer until the last.
        var view = send(request(table, seat).build());
        while (!view.contains("\"status\":\"finished\"")) {
            var action = find(view, "\"legal_actions\":\\[(\\{.*?\\})");
            System.out.println(action);
            view = post(table + "/actions", seat, action);
        }
        System.out.println("Outcome: " + find(view, "\"outcome\":(\\{.*?\\})"));
    }

    static HttpRequest.Builder request(String url, String token) {
        return HttpRequest.newBuilder(URI.create(url)).header("Authorization", "Bearer " + token);
    }

    static String post(String url, String token, String json) throws Exception {
        return send(request(url, token)
            .header("Idempotency-Key", UUID.randomUUID().toString())
            .POST(BodyPublishers.ofString(json))
            .build());
    }

    /** Repeats a request while the server is busy. Its key makes that safe. */
    static String send(HttpRequest request) throws Exception {
        for (int attempt = 1; ; attempt++) {
            var response = CLIENT.send(request, BodyHandlers.ofString());
            if (response.statusCode() < 300) return response.body();
            var wait = response.headers().firstValueAsLong("Retry-After");
            if (wait.isEmpty() || attempt == 6) throw new IllegalStateException(response.body());
            Thread.sleep(1000 * wait.getAsLong());
        }
    }

    static String find(String json, String pattern) {
        return Pattern.compile(pattern).matcher(json).results().findFirst().orElseThrow().group(1);
    }
}
