// Plays each game against bots through the generated client, and prints what it then reads.

using System.Text.Json;
using System.Text.Json.Serialization;
using Microsoft.Extensions.DependencyInjection;
using Startable.Api;
using Startable.Client;
using Startable.Extensions;
using Startable.Model;

var bot = new SeatSetup { Bot = Bot.Standard };
List<SeatSetup> seats = [new SeatSetup { Name = "C#" }, bot, bot];
Setup[] setups = [
    new(new StartupsSetup(StartupsSetup.GameEnum.Startups, seats)),
    new(new StellaSetup(StellaSetup.GameEnum.Stella, seats)),
];

// The client always sends a token. A server with no API keys ignores it on create.
var anyone = Connect("none");
var json = anyone.GetRequiredService<JsonSerializerOptionsProvider>().Options;

foreach (var setup in setups)
{
    var created = (await anyone.GetRequiredService<IPlayApi>().CreateSessionAsync(setup)).Created()!;
    var id = created.Session.StartupsView?.Id ?? created.Session.StellaView!.Id;
    var play = Connect(created.Tokens.Seats[0]).GetRequiredService<IPlayApi>();
    var view = (await play.GetStateAsync(id)).Ok()!;
    while (Choose(view) is { } action)
        view = (await play.ActAsync(id, action)).Ok()!;

    var host = Connect(created.Tokens.Host).GetRequiredService<IPlayApi>();
    Print((await host.GetStateAsync(id, seen: 0, language: "ja")).Ok());
    Print((await host.GetHistoryAsync(id, seat: 0, language: "ja")).Ok());
    Print((await host.GetRecordAsync(id)).Ok());
}

Print(JsonSerializer.Deserialize<WebhookMessage[]>(File.ReadAllText("webhooks.json"), json));

void Print<T>(T answer) => Console.WriteLine(JsonSerializer.Serialize(answer, json));

ServiceProvider Connect(string token)
{
    var services = new ServiceCollection();
    services.AddApi(options => options
        // This converter hides the generated ones, and would write "Person" for "person".
        .ConfigureJsonOptions(json => json.Converters.Remove(json.Converters.OfType<JsonStringEnumConverter>().Single()))
        .AddTokens(new BearerToken(token))
        .AddApiHttpClients(client => client.BaseAddress = new Uri(args[0])));
    return services.BuildServiceProvider();
}

// The first move that the View allows, or null once there is none.
static GameAction? Choose(View view) => view switch
{
    { StartupsView.LegalActions: [{ StartupsDraw: { } draw }, ..] } => new(draw),
    { StartupsView.LegalActions: [{ StartupsTake: { } take }, ..] } => new(take),
    { StartupsView.LegalActions: [{ StartupsInvest: { } invest }, ..] } => new(invest),
    { StartupsView.LegalActions: [{ StartupsDiscard: { } discard }, ..] } => new(discard),
    { StellaView.Pick: { } pick } => new(new StellaSelect(StellaSelect.TypeEnum.Select, pick.Options[..3])),
    { StellaView.LegalActions: [{ StellaReveal: { } reveal }, ..] } => new(reveal),
    _ => null,
};
