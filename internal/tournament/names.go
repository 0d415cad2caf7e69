package tournament

// A record has no names but those that its organiser has given. The others are looked up when it is shown.

import (
	"cmp"
	"context"
	"slices"

	"tttd/internal/player"
	"tttd/protocol"
	"tttd/room"
)

// names has what each entrant is called, by id. It is never changed once it is shared.
type names map[string]room.Name

// A naming is kept for as long as it holds, as telling a thousand names apart takes milliseconds.
type naming struct {
	names    names
	entrants []entrant
	edition  int64
}

// EntrantNames implements [player.Entrants].
func (s *Records) EntrantNames(ctx context.Context, code string) (map[string]room.Name, error) {
	_, names, err := s.loadNamed(ctx, code)
	if IsGone(err) {
		return nil, nil
	}
	return names, err
}

func (s *Records) namesOf(ctx context.Context, h *head) (names, error) {
	entrants, edition := slices.Concat(h.Entrants, h.Aside), s.people.Edition()
	ids := idsOf(entrants)
	player.DependOn(ctx, ids...)
	namedAlike := func(a, b entrant) bool { return a.Player == b.Player && a.GivenName == b.GivenName }
	if kept, found := s.namings.Get(h.Code); found && kept.edition == s.people.Edition() && slices.EqualFunc(kept.entrants, entrants, namedAlike) {
		return kept.names, nil
	}
	known, err := s.people.Known(ctx, ids...)
	if err != nil {
		return nil, err
	}
	found := h.nameEntrants(entrants, known)
	s.namings.Add(h.Code, naming{found, entrants, edition})
	return found, nil
}

func (h *head) nameEntrants(entrants []entrant, known map[string]player.Person) names {
	found, roster := make(names, len(entrants)), protocol.Roster{}
	for _, e := range slices.SortedStableFunc(slices.Values(entrants), func(a, b entrant) int { return a.Nth - b.Nth }) {
		if e.Bot != "" {
			found[e.Player] = room.Name{Text: roster.Add(cmp.Or(e.GivenName, room.BotPlayer(e.Bot).Name))}
		} else {
			who := known[e.Player]
			found[e.Player] = room.Name{Text: roster.Add(who.ShownIn(e.GivenName, h.ByHost)), Appearance: who.Appearance()}
		}
	}
	return found
}

// put names players who belong to the caller.
func (n names) put(players []protocol.Player) []protocol.Player {
	for i, who := range players {
		players[i].Name, players[i].Appearance = n[who.Player].Text, n[who.Player].Appearance
	}
	return players
}

// isTaken reports whether a name is like that of any entrant but one.
func (n names) isTaken(name, except string) bool {
	var others []string
	for id, other := range n {
		if id != except {
			others = append(others, other.Text)
		}
	}
	return protocol.DistinctName(name, others...) != name
}

func idsOf(entrants []entrant) []string {
	ids := make([]string, len(entrants))
	for i, e := range entrants {
		ids[i] = e.Player
	}
	return ids
}

func (s *Records) loadNamed(ctx context.Context, code string) (*record, names, error) {
	r, err := s.load(ctx, code)
	if err != nil {
		return nil, nil, err
	}
	names, err := s.namesOf(ctx, &r.head)
	return r, names, err
}
