package season

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"tttd/internal/people/player"
	"tttd/protocol"
)

// regularsListed is the most people that a search finds.
const regularsListed = 30

// A Regular is somebody whom a guest with a new phone can say that they are.
type Regular struct {
	Player string `json:"player"`
	Name   string `json:"name"`
	protocol.Appearance
	protocol.Visits
	// IsAlike is set if the name is the one that was searched for, or looks like it.
	IsAlike bool `json:"is_alike,omitempty"`
}

// VisitsOf returns how many evenings a player has played at, and when they last came.
func (s *Seasons) VisitsOf(ctx context.Context, id string) (protocol.Visits, error) {
	visits, err := s.Store.VisitsOf(ctx, id)
	if visits.Evenings == 0 {
		return protocol.Visits{}, err
	}
	return protocol.Visits{Evenings: visits.Evenings, LastCameAt: time.UnixMilli(visits.LastMS).UTC()}, err
}

// Regulars returns the people who have played at an evening or are among tonight's guests, by
// player id. Removed and erased people, and made-up guests, are left out.
func (s *Seasons) Regulars(ctx context.Context, tonight []string) (map[string]player.Person, error) {
	ids, err := s.Store.FormerGuests(ctx)
	if err != nil {
		return nil, err
	}
	regulars, err := s.People.Known(ctx, append(ids, tonight...)...)
	for id, who := range regulars {
		if who.Appearance().Gone != "" || protocol.IsMadeUp(id) {
			delete(regulars, id)
		}
	}
	return regulars, err
}

// Search returns the regulars whose shown name has a text in it: first those whose name is like the
// text, and then by name.
func (s *Seasons) Search(ctx context.Context, regulars map[string]player.Person, typed string) ([]Regular, error) {
	matches, found := player.NameMatcher(typed), []Regular{}
	whole, notAName := protocol.CleanName(typed)
	for id, who := range regulars {
		isAlike := notAName == nil && protocol.DistinctName(whole, who.Shown()) != whole
		if isAlike || matches(who.Shown()) {
			found = append(found, Regular{Player: id, Name: who.Shown(), Appearance: who.Appearance(), IsAlike: isAlike})
		}
	}
	last := map[bool]int{false: 1}
	slices.SortFunc(found, func(a, b Regular) int {
		return cmp.Or(last[a.IsAlike]-last[b.IsAlike], cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)), cmp.Compare(a.Player, b.Player))
	})
	found = found[:min(len(found), regularsListed)]
	for i := range found {
		var err error
		if found[i].Visits, err = s.VisitsOf(ctx, found[i].Player); err != nil {
			return nil, err
		}
	}
	return found, nil
}

// FrameRegulars is the type of a [RegularList].
const FrameRegulars protocol.FrameType = "regulars"

// A RegularList is the answer to a guest's search for their own name.
type RegularList struct {
	Type     protocol.FrameType `json:"type"`
	Regulars []Regular          `json:"regulars"`
	// IsRegular is set if the server knows the searcher from an earlier evening already.
	IsRegular bool `json:"is_regular,omitempty"`
}
