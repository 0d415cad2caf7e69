package tournament

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"tttd/internal/people/player"
	"tttd/internal/people/rating"
	"tttd/internal/process/gate"
	"tttd/protocol"
	"tttd/room"
)

// permit fails with forbidden unless the caller is the tournament's organiser or the host.
func (r *record) permit(c player.Caller) error {
	if c.Host || c.ID == r.Organiser {
		return nil
	}
	return protocol.Errorf(protocol.CodeForbidden, "only the tournament's organiser or the host can do that")
}

// manage is [Service.update] for a change that only the organiser and the host may make.
func (s *Service) manage(ctx context.Context, code string, c player.Caller, change func(*record) error) error {
	return s.update(ctx, code, func(r *record) error {
		if err := r.permit(c); err != nil {
			return err
		}
		return change(r)
	})
}

// Create makes a tournament that is open for entries, with the caller as its organiser, and returns
// its code.
func (s *Service) Create(ctx context.Context, c player.Caller, options protocol.TournamentOptions) (string, error) {
	return s.CreateAs(ctx, "", c, options)
}

// CreateAs is [Service.Create] under a code that the caller has chosen. It does nothing if a
// tournament has that code, so it may be repeated.
func (s *Service) CreateAs(ctx context.Context, code string, c player.Caller, options protocol.TournamentOptions) (string, error) {
	settings, err := options.Normalize()
	if err != nil {
		return "", err
	}
	return s.create(ctx, head{Code: code, Status: protocol.TournamentOpen, Organiser: c.ID, ByHost: c.Host, Settings: settings})
}

// create stores a new tournament under h.Code, or under a new code if h.Code is empty.
func (s *Service) create(ctx context.Context, h head) (string, error) {
	for chosen := h.Code; ; {
		h.Code = cmp.Or(chosen, protocol.NewShortCode())
		r := record{head: h, changedAt: time.Now()}
		created, err := s.store.CreateTournament(ctx, r.rowSince(&record{}))
		if created || chosen != "" || err != nil {
			return r.Code, err
		}
	}
}

// Enter makes the caller an entrant. Once the entry is accepted, and before anybody is shown it,
// Enter calls keepName to store the caller's name. It fails with forbidden for a barred player,
// with full, and with conflict if entries have closed or the entry asks for a name that is taken.
func (s *Service) Enter(ctx context.Context, code string, c player.Caller, entry protocol.Entry, keepName func() error) error {
	return s.update(ctx, code, func(r *record) error {
		isNew := r.numberOf(c.ID) < 0
		if entry.UnlessTaken && isNew && r.takesEntry(false) {
			names, err := s.namesOf(ctx, &r.head)
			if err != nil {
				return err
			}
			if names.isTaken(entry.Name, c.ID) {
				return errNameTaken
			}
		}
		err := r.enter(c.ID)
		if err == nil && isNew && entry.Team != nil {
			err = r.putInTeam(r.numberOf(c.ID), entry.Team)
		}
		if err != nil {
			return err
		}
		e := &r.Entrants[r.numberOf(c.ID)]
		e.Program = e.Program || entry.Program
		if isNew {
			e.NamedMS = time.Now().UnixMilli()
		}
		return keepName()
	})
}

// Withdraw takes a player out of a tournament. Players may withdraw themselves. When the organiser
// or the host withdraws somebody else, that player is also barred until [Service.Unbar].
func (s *Service) Withdraw(ctx context.Context, code string, c player.Caller, id string) error {
	return s.update(ctx, code, func(r *record) error {
		if err := s.noteMatchOf(ctx, r, id); err != nil {
			return err
		}
		if c.ID == id {
			return r.withdraw(id)
		}
		if err := r.permit(c); err != nil {
			return err
		}
		return r.bar(id)
	})
}

// noteMatchOf records any game that has just ended in an entrant's match. The director would do so
// a moment later, but by then the entrant's leaving would have turned that result into a walkover.
func (s *Service) noteMatchOf(ctx context.Context, r *record, id string) error {
	number := r.numberOf(id)
	if number < 0 {
		return nil
	}
	m := r.latestMatchOf(number)
	if m == nil || m.Decided != "" {
		return nil
	}
	rooms, err := s.store.Rooms(ctx, []string{m.Room})
	for _, at := range rooms {
		if result := at.Game.Result; result == nil || result.Reason != protocol.ReasonRemoved {
			p := planner{situation: situation{record: r}, plan: plan{changed: r}}
			p.noteRoom(slices.Index(r.Matches, m), matchRoom{Record: at})
		}
	}
	return err
}

// Unbar puts back a player whom the organiser took out. It may be repeated. It fails with conflict
// once the table is final.
func (s *Service) Unbar(ctx context.Context, code string, c player.Caller, id string) error {
	who, err := s.people.Find(ctx, id)
	if err != nil {
		return err
	}
	return s.manage(ctx, code, c, func(r *record) error {
		r.reopenFor(id, byOrganiser, time.Now())
		if r.Status == protocol.TournamentFinished && slices.Contains(r.Barred, id) {
			return errFinished
		}
		r.unbar(who)
		return nil
	})
}

// Rename gives an entrant a name that holds in this tournament alone. It fails with conflict if
// another entrant has that name.
func (s *Service) Rename(ctx context.Context, code string, c player.Caller, id, typed string) error {
	name, err := protocol.CleanName(typed)
	if err != nil {
		return err
	}
	return s.manage(ctx, code, c, func(r *record) error {
		if err := s.allowText(c); err != nil {
			return err
		}
		number := r.numberOf(id)
		names, err := s.namesOf(ctx, &r.head)
		switch {
		case err != nil:
			return err
		case number < 0:
			return errNotEntered
		case names[id].Text != name && names.isTaken(name, id):
			return errNameTaken
		}
		e := &r.Entrants[number]
		if e.GivenName, e.GivenBy = name, authorOf(c); names[id].Text != name {
			e.NamedMS = time.Now().UnixMilli()
		}
		return nil
	})
}

// Start makes the draw and begins play. An arena first counts down for the given time. Start fails
// with conflict if the tournament has started, or has too few entrants.
func (s *Service) Start(ctx context.Context, code string, c player.Caller, countdown time.Duration) error {
	return s.manage(ctx, code, c, func(r *record) error {
		if r.Status != protocol.TournamentOpen {
			return errStarted
		}
		rand.Shuffle(len(r.Entrants), func(i, j int) { r.Entrants[i], r.Entrants[j] = r.Entrants[j], r.Entrants[i] })
		if r.Settings.Seeding == protocol.SeedingRating {
			if err := s.sortByRating(ctx, r); err != nil {
				return err
			}
		}
		if err := r.start(); err != nil {
			return err
		}
		if r.LeftMS > 0 {
			r.LeftMS += countdown.Milliseconds()
		}
		return nil
	})
}

// sortByRating puts the entrants with the highest ratings first, and keeps the order of entrants
// with equal ratings.
func (s *Service) sortByRating(ctx context.Context, r *record) (err error) {
	ratings := map[string]float64{}
	for _, e := range r.Entrants {
		ratings[e.Player], err = rating.Of(ctx, s.store, e.Player, r.Settings.Options.Variant)
		if err != nil {
			return err
		}
	}
	slices.SortStableFunc(r.Entrants, func(a, b entrant) int { return cmp.Compare(ratings[b.Player], ratings[a.Player]) })
	return nil
}

// Pause pauses or resumes a running tournament. A pause holds back new games and rounds, and stops
// the no-show time and an arena's clock. Games in play go on.
func (s *Service) Pause(ctx context.Context, code string, c player.Caller, paused bool) error {
	var open []string
	var order room.Order
	err := s.manage(ctx, code, c, func(r *record) error {
		if r.Status != protocol.TournamentRunning {
			return errNotRunning
		}
		r.LeftMS, r.Paused, open = r.timeLeft(time.Now()), paused, nil
		for _, m := range r.Matches {
			if m.RoomOpen && !m.IsLeadingIn {
				open = append(open, m.Room)
			}
		}
		order = r.paceOrder()
		return nil
	})
	if err == nil {
		s.orderEach(ctx, open, order)
	}
	return err
}

// orderEach sends an order to several rooms and waits for them, so that a request has taken effect
// by the time that it is answered. The director sees to any room that cannot be reached now.
func (s *Service) orderEach(ctx context.Context, codes []string, order room.Order) {
	var ordering sync.WaitGroup
	for _, code := range codes {
		ordering.Go(func() { _ = s.order(ctx, code, order) })
	}
	_ = gate.ReleaseWhile(ctx, func() error { // it fails only if the request has been given up
		ordering.Wait()
		return nil
	})
}

// Settle decides a match by the organiser's word. An empty winner means a draw, which a knockout
// refuses. It fails with conflict if the match is over.
func (s *Service) Settle(ctx context.Context, code string, c player.Caller, match int, winner string) error {
	return s.manage(ctx, code, c, func(r *record) error { return r.settle(match, winner) })
}

// Announce sets the line of text that a tournament's pages show. An empty text takes the line down.
func (s *Service) Announce(ctx context.Context, code string, c player.Caller, typed protocol.Announcement) error {
	return s.manage(ctx, code, c, func(r *record) (err error) {
		if r.Announcement, err = typed.Clean(); err != nil || r.Announcement == "" {
			return err
		}
		r.AnnouncedBy = authorOf(c)
		return s.allowText(c)
	})
}

// NoteKnowsGame records the caller's own word that they have finished the lesson on how to play.
func (s *Service) NoteKnowsGame(ctx context.Context, code string, c player.Caller) error {
	return s.update(ctx, code, func(r *record) error {
		number := r.numberOf(c.ID)
		if number < 0 {
			return errNotEntered
		}
		r.Entrants[number].KnowsGame = true
		return nil
	})
}
