package e2e

import (
	"fmt"
	"testing"

	"tttd/client"
	"tttd/internal/testkit/harness"
	"tttd/protocol"
)

func faceOf(who client.Client) protocol.Appearance {
	return protocol.Appearance{Face: protocol.FaceOf(harness.PlayerID(who))}
}

func TestAChosenFaceShowsWhereTheNameDoes(t *testing.T) {
	harness.OnSQLiteAndCluster(t, func(d harness.Deployment) {
		who, code := d.NewClient("Ana"), d.CreateRoom(protocol.Options{})
		ana := d.Join(who, code)
		harness.Equal(d, ana.State().Seats.O.Appearance, faceOf(who))

		face := faceOf(who).Face%protocol.Faces + 1
		answer := harness.Decode[protocol.Identity](d.Other.MustAPI(who.Token, "PATCH", "me", fmt.Sprintf(`{"face":%d}`, face)))
		harness.Equal(d, fmt.Sprint(answer.Name, answer.Face), fmt.Sprint("Ana", face))
		d.Wait(ana, func(s protocol.State) bool { return s.Seats.O.Face == face })

		cup := d.CreateTournament(protocol.TournamentOptions{})
		d.Other.MustAPI(who.Token, "POST", "tournaments/"+cup.Code+"/players", `{"name":"Ana"}`)
		harness.Equal(d, harness.Decode[protocol.Tournament](d.Other.Get("/api/v1/tournaments/" + cup.Code)).Standings[0].Face, face)
	})
}

func TestABadFaceChangesNothing(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		who := s.NewClient("Ana")
		s.MustAPI(who.Token, "PATCH", "me", `{"name":"Ana","face":7}`)
		for _, body := range []string{`{"face":97}`, `{"face":-1}`, `{"face":"cat"}`, `{"name":"Bo","face":97}`} {
			harness.Equal(s, s.API(who.Token, "PATCH", "me", body).Outcome(), "400 bad_request")
		}
		harness.Equal(s, s.API(who.Token, "PATCH", "me", `{"name":"Hard bot","face":8}`).Outcome(), "400 bad_name")
		s.Restart()
		me := harness.Decode[protocol.Identity](s.MustAPI(who.Token, "GET", "me", ""))
		harness.Equal(s, fmt.Sprint(me.Name, me.Face), "Ana7")
	})
}
