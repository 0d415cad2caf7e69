package tournament

import (
	"context"
	"errors"
	"slices"
	"time"

	"tttd/internal/people/player"
	"tttd/internal/storage/store"
	"tttd/protocol"
)

// CatchUpWith applies a person's removal, return or erasure to each of their tournaments. It
// implements [player.Tournaments].
func (s *Service) CatchUpWith(ctx context.Context, who player.Person) error {
	return s.updateEachOf(ctx, who.ID, func(r *record) {
		if !who.Removed && who.StandIn == "" {
			r.reopenFor(who.ID, byHost, time.Now())
		}
		r.catchUpWith(who)
	})
}

// updateEachOf changes every tournament that a player organises or has entered.
func (s *Service) updateEachOf(ctx context.Context, id string, change func(*record)) error {
	codes, err := s.store.TournamentsOf(ctx, id, protocol.TournamentOpen, protocol.TournamentRunning, protocol.TournamentFinished)
	for _, code := range codes {
		changeErr := s.update(ctx, code, func(r *record) error {
			if err := s.noteMatchOf(ctx, r, id); err != nil {
				return err
			}
			change(r)
			return nil
		})
		if !IsGone(changeErr) {
			err = errors.Join(err, changeErr)
		}
	}
	return err
}

// IsGone reports whether an error says that a tournament does not exist, or cannot be read.
func IsGone(err error) bool {
	return errors.Is(err, store.ErrNoTournament) || errors.Is(err, ErrUnreadable)
}

// catchUpWith applies a person's present state to a tournament: it erases their entry, takes them
// out if the host has removed them, or else undoes such a removal. A repeat changes nothing.
func (r *record) catchUpWith(who player.Person) {
	if who.StandIn != "" {
		r.erase(who.ID, who.StandIn)
		return
	}
	if who.Removed {
		r.takeOut(who.ID, byHost)
	} else {
		r.letBack(who.ID, byHost)
	}
}

// erase withdraws a player, and replaces their entry by a nameless entry under standIn, the
// anonymous id that takes the place of theirs.
func (r *record) erase(id string, standIn string) {
	_ = r.withdraw(id) // it fails only if there is nothing to leave
	r.Removed = slices.DeleteFunc(r.Removed, func(e entrant) bool { return e.Player == id })
	r.Barred = slices.DeleteFunc(r.Barred, func(barred string) bool { return barred == id })
	if number := r.numberOf(id); number >= 0 {
		was := r.Entrants[number]
		r.Entrants[number] = entrant{Player: standIn, Nth: was.Nth, Withdrawn: was.Withdrawn, TakenOut: was.TakenOut, Team: was.Team}
	}
}

// MatchesOf returns a player's undecided matches, by room code. Each value is the time at which a
// player who has not come forfeits, or zero if no such time runs.
func (s *Records) MatchesOf(ctx context.Context, id string) (map[string]time.Time, error) {
	entered, err := s.enteredBy(ctx, id, protocol.TournamentRunning)
	if err != nil {
		return nil, err
	}
	comeBy := map[string]time.Time{}
	for _, r := range entered {
		if m := r.latestMatchOf(r.numberOf(id)); m != nil && m.Decided == "" {
			comeBy[m.Room] = r.comeBy(m)
		}
	}
	return comeBy, nil
}

// An Entered is an unfinished tournament that a player has entered, and has not withdrawn from.
type Entered struct {
	Tournament   string                    `json:"tournament"`
	Name         string                    `json:"name"`
	Format       protocol.Format           `json:"format"`
	Status       protocol.TournamentStatus `json:"status"`
	PlayOffOf    string                    `json:"play_off_of,omitempty"`
	Announcement string                    `json:"announcement,omitempty"`
}

// EnteredBy returns the open and running tournaments that a player has entered, and has not
// withdrawn from.
func (s *Records) EnteredBy(ctx context.Context, id string) (list []Entered, err error) {
	entered, err := s.enteredBy(ctx, id, protocol.TournamentOpen, protocol.TournamentRunning)
	for _, r := range entered {
		r = s.asShown(r)
		list = append(list, Entered{r.Code, r.Settings.Name, r.Settings.Format, r.Status, r.PlayOffOf, r.Announcement})
	}
	return list, err
}

func (s *Records) enteredBy(ctx context.Context, id string, statuses ...protocol.TournamentStatus) (entered []*record, err error) {
	codes, err := s.store.TournamentsOf(ctx, id, statuses...)
	for _, code := range codes {
		r, err := s.load(ctx, code)
		if IsGone(err) {
			continue
		}
		if err != nil {
			return nil, err
		}
		if number := r.numberOf(id); number >= 0 && !r.Entrants[number].Withdrawn {
			entered = append(entered, r)
		}
	}
	return entered, err
}
