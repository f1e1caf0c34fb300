// Plays each game against bots through the generated client, and prints what it then reads.
package main

import (
	"context"
	"encoding/json"
	"net/http"
	"os"

	api "player/startable"
)

func must[T any](value T, _ *http.Response, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// The first move that the View allows, or nil once there is none.
func choose(view *api.View) *api.Action {
	if v := view.StartupsView; v != nil && len(v.LegalActions) > 0 {
		a := v.LegalActions[0]
		return &api.Action{
			StartupsDraw: a.StartupsDraw, StartupsTake: a.StartupsTake,
			StartupsInvest: a.StartupsInvest, StartupsDiscard: a.StartupsDiscard,
		}
	}
	if v := view.StellaView; v != nil && v.Pick.Get() != nil {
		return &api.Action{StellaSelect: api.NewStellaSelect("select", v.Pick.Get().Options[:3])}
	}
	if v := view.StellaView; v != nil && len(v.LegalActions) > 0 {
		return &api.Action{StellaReveal: v.LegalActions[0].StellaReveal}
	}
	return nil
}

func main() {
	config := api.NewConfiguration()
	config.Servers[0].URL = os.Args[1]
	play, print := api.NewAPIClient(config).PlayAPI, json.NewEncoder(os.Stdout).Encode

	var person, bot api.SeatSetup
	person.SetName("Go")
	bot.SetBot(api.BOT_STANDARD)
	seats := []api.SeatSetup{person, bot, bot}

	for _, setup := range []api.Setup{
		{StartupsSetup: api.NewStartupsSetup("startups", seats)},
		{StellaSetup: api.NewStellaSetup("stella", seats)},
	} {
		anyone := context.Background()
		created := must(play.CreateSession(anyone).Setup(setup).Execute())
		id := created.Session.GetActualInstance().(interface{ GetId() string }).GetId()
		seat := context.WithValue(anyone, api.ContextAccessToken, *created.Tokens.Seats[0])
		view := must(play.GetState(seat, id).Execute())
		for action := choose(view); action != nil; action = choose(view) {
			view = must(play.Act(seat, id).Action(*action).Execute())
		}
		print(must(play.GetState(anyone, id).Seen(0).Language("ja").Execute()))
		print(must(play.GetHistory(anyone, id).Seat(0).Language("ja").Execute()))
		print(must(play.GetRecord(anyone, id).Execute()))
	}

	var messages []api.WebhookMessage
	file, _ := os.ReadFile("webhooks.json")
	if err := json.Unmarshal(file, &messages); err != nil {
		panic(err)
	}
	print(messages)
}
