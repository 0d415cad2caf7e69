package e2e

import (
	"fmt"
	"testing"

	"tttd/client"
	"tttd/protocol"
)

func faceOf(who client.Client) protocol.Appearance {
	return protocol.Appearance{Face: protocol.FaceOf(PlayerID(who))}
}

func TestAChosenFaceShowsWhereTheNameDoes(t *testing.T) {
	OnSQLiteAndCluster(t, func(d Deployment) {
		who, code := d.NewClient("Ana"), d.CreateRoom(protocol.Options{})
		ana := d.Join(who, code)
		Equal(d, ana.State().Seats.O.Appearance, faceOf(who))

		face := faceOf(who).Face%protocol.Faces + 1
		answer := Decode[protocol.Identity](d.Other.MustAPI(who.Token, "PATCH", "me", fmt.Sprintf(`{"face":%d}`, face)))
		Equal(d, fmt.Sprint(answer.Name, answer.Face), fmt.Sprint("Ana", face))
		d.Wait(ana, func(s protocol.State) bool { return s.Seats.O.Face == face })

		cup := d.CreateTournament(protocol.TournamentOptions{})
		d.Other.MustAPI(who.Token, "POST", "tournaments/"+cup.Code+"/players", `{"name":"Ana"}`)
		Equal(d, Decode[protocol.Tournament](d.Other.Get("/api/v1/tournaments/" + cup.Code)).Standings[0].Face, face)
	})
}

func TestABadFaceChangesNothing(t *testing.T) {
	t.Parallel()
	OnFakeTime(t, func(s Server) {
		who := s.NewClient("Ana")
		s.MustAPI(who.Token, "PATCH", "me", `{"name":"Ana","face":7}`)
		for _, body := range []string{`{"face":97}`, `{"face":-1}`, `{"face":"cat"}`, `{"name":"Bo","face":97}`} {
			Equal(s, s.API(who.Token, "PATCH", "me", body).Outcome(), "400 bad_request")
		}
		Equal(s, s.API(who.Token, "PATCH", "me", `{"name":"Hard bot","face":8}`).Outcome(), "400 bad_name")
		s.Restart()
		me := Decode[protocol.Identity](s.MustAPI(who.Token, "GET", "me", ""))
		Equal(s, fmt.Sprint(me.Name, me.Face), "Ana7")
	})
}
