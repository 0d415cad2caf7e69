package e2e

import (
	"fmt"
	"testing"

	"tttd/client"
	"tttd/protocol"
)

func faceOf(who client.Client) protocol.Appearance {
	return protocol.Appearance{Face: protocol.FaceOf(idOf(who))}
}

func TestAChosenFaceShowsWhereTheNameDoes(t *testing.T) {
	everywhere(t, func(w world) {
		who, code := w.person("Ana"), w.room(protocol.Options{})
		ana := w.join(who, code)
		equal(w, ana.State().Seats.O.Appearance, faceOf(who))

		face := faceOf(who).Face%protocol.Faces + 1
		answer := decode[protocol.Identity](w.other.succeed(who.Token, "PATCH", "me", fmt.Sprintf(`{"face":%d}`, face)))
		equal(w, fmt.Sprint(answer.Name, answer.Face), fmt.Sprint("Ana", face))
		w.wait(ana, func(s protocol.State) bool { return s.Seats.O.Face == face })

		cup := w.organise(protocol.TournamentOptions{})
		w.other.succeed(who.Token, "POST", "tournaments/"+cup.code+"/players", `{"name":"Ana"}`)
		equal(w, decode[protocol.Tournament](w.other.get("/api/v1/tournaments/" + cup.code)).Standings[0].Face, face)
	})
}

func TestABadFaceChangesNothing(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		who := s.person("Ana")
		s.succeed(who.Token, "PATCH", "me", `{"name":"Ana","face":7}`)
		for _, body := range []string{`{"face":97}`, `{"face":-1}`, `{"face":"cat"}`, `{"name":"Bo","face":97}`} {
			equal(s, s.ask(who.Token, "PATCH", "me", body).outcome(), "400 bad_request")
		}
		equal(s, s.ask(who.Token, "PATCH", "me", `{"name":"Hard bot","face":8}`).outcome(), "400 bad_name")
		s.restart()
		me := decode[protocol.Identity](s.succeed(who.Token, "GET", "me", ""))
		equal(s, fmt.Sprint(me.Name, me.Face), "Ana7")
	})
}
