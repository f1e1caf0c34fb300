// Plays each game against bots through the generated client, and prints what it then reads.

import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.openapitools.client.ApiClient;
import org.openapitools.client.api.PlayApi;
import org.openapitools.client.model.*;

public class Player {
  /** The first move that the View allows, or null once there is none. */
  static Action choose(View view) {
    Object action = null;
    if (view.getActualInstance() instanceof StartupsView v && !v.getLegalActions().isEmpty()) {
      action = v.getLegalActions().get(0).getActualInstance();
    } else if (view.getActualInstance() instanceof StellaView v && v.getPick() != null) {
      var positions = Set.copyOf(v.getPick().getOptions().subList(0, 3));
      action = new StellaSelect().type(StellaSelect.TypeEnum.SELECT).positions(positions);
    } else if (view.getActualInstance() instanceof StellaView v && !v.getLegalActions().isEmpty()) {
      action = v.getLegalActions().get(0).getActualInstance();
    }
    if (action == null) return null;
    var chosen = new Action();
    chosen.setActualInstance(action);
    return chosen;
  }

  public static void main(String[] arguments) throws Exception {
    var client = new ApiClient();
    client.updateBaseUri(arguments[0]);
    var play = new PlayApi(client);
    var json = client.getObjectMapper();

    var bot = new SeatSetup().bot(Bot.STANDARD);
    var seats = List.of(new SeatSetup().name("Java"), bot, bot);
    var startups = new StartupsSetup().game(StartupsSetup.GameEnum.STARTUPS).seats(seats);
    var stella = new StellaSetup().game(StellaSetup.GameEnum.STELLA).seats(seats);

    for (var setup : List.of(new Setup(startups), new Setup(stella))) {
      var created = play.createSession(PlayApi.APICreateSessionRequest.newBuilder().setup(setup).build());
      var session = created.getSession().getActualInstance();
      var id = session instanceof StartupsView v ? v.getId() : ((StellaView) session).getId();
      var seat = Map.of("Authorization", "Bearer " + created.getTokens().getSeats().get(0));
      var state = PlayApi.APIGetStateRequest.newBuilder().id(id);
      var view = play.getState(state.build(), seat);
      for (var action = choose(view); action != null; action = choose(view)) {
        view = play.act(PlayApi.APIActRequest.newBuilder().id(id).action(action).build(), seat);
      }
      var record = play.getRecord(PlayApi.APIGetRecordRequest.newBuilder().id(id).build());
      var history = PlayApi.APIGetHistoryRequest.newBuilder().id(id).seat(0).language("ja");
      System.out.println(json.writeValueAsString(play.getState(state.seen(0).language("ja").build())));
      System.out.println(json.writeValueAsString(play.getHistory(history.build())));
      System.out.println(json.writeValueAsString(record));
    }

    var messages = json.readValue(new File("webhooks.json"), WebhookMessage[].class);
    System.out.println(json.writeValueAsString(messages));
  }
}
