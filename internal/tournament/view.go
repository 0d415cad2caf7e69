package tournament

import (
	"context"
	"slices"
	"time"

	"tttd/protocol"
)

// Get returns a whole tournament.
func (s *Service) Get(ctx context.Context, code string) (protocol.Tournament, error) {
	r, err := s.load(ctx, code)
	if err != nil {
		return protocol.Tournament{}, err
	}
	return r.atPresent(r.view(func(*match) bool { return true })), nil
}

// Live returns a tournament with the matches that are still of interest, as all of a long one are megabytes: a knockout's
// bracket, each entrant's latest in an arena, and otherwise the last two rounds. Its slices are shared, and must not be changed.
func (s *Service) Live(ctx context.Context, code string) (protocol.Tournament, error) {
	r, err := s.load(ctx, code)
	if err != nil {
		return protocol.Tournament{}, err
	}
	view, kept := s.liveViews.Get(r)
	if !kept {
		view = r.view(r.isLive())
		s.liveViews.Add(r, view)
	}
	return r.atPresent(view), nil
}

// WithRound is [Service.Live], with an earlier round too.
func (s *Service) WithRound(ctx context.Context, code string, round int) (protocol.Tournament, error) {
	r, err := s.load(ctx, code)
	if err != nil {
		return protocol.Tournament{}, err
	}
	isLive := r.isLive()
	return r.atPresent(r.view(func(m *match) bool { return isLive(m) || m.Round == round && !r.isArena() })), nil
}

func (r *record) isLive() func(*match) bool {
	if !r.isArena() {
		return func(m *match) bool { return m.Round >= r.Round-1 || r.format().eliminates() }
	}
	forms := r.forms()
	return func(m *match) bool { return forms[m.Players[0]].latest == m || forms[m.Players[1]].latest == m }
}

// Find fails with not_found unless there is a tournament with a code.
func (s *Service) Find(ctx context.Context, code string) error {
	_, err := s.load(ctx, code)
	return err
}

// WaysIn says how somebody may have learnt a tournament's code: from a list, or from the one whose play-off it is.
func (s *Service) WaysIn(ctx context.Context, code string) (listed bool, playOffOf string, err error) {
	r, err := s.load(ctx, code)
	if err != nil {
		return false, "", err
	}
	return r.isListed(), r.PlayOffOf, nil
}

// Look returns a tournament as a list has it.
func (s *Service) Look(ctx context.Context, code string) (Listing, error) {
	r, err := s.load(ctx, code)
	if err != nil {
		return Listing{}, err
	}
	var podium []protocol.Player
	if r.Status == protocol.TournamentFinished {
		podium = r.podium(r.standings())
	}
	return Listing{protocol.ListedTournament{TournamentSummary: r.summary(podium), Podium: podium}, r.changedAt}, nil
}

func (h *head) summary(podium []protocol.Player) protocol.TournamentSummary {
	settings := h.Settings
	summary := protocol.TournamentSummary{
		Tournament: h.Code, Name: settings.Name, Format: settings.Format, Status: h.Status, Paused: h.Paused, Abandoned: h.Abandoned,
		Options: settings.Options, Entrants: len(h.active()), Round: h.Round, Rounds: h.rounds(),
		Listed: h.isListed(), ByHost: h.ByHost, TakesEntries: h.takesEntry(false), EndedEarly: h.EndedEarly,
		GamesPerMatch: h.matchGames(), DurationMS: settings.DurationMS, Bronze: settings.Bronze, Seeding: settings.Seeding, TieBreak: settings.TieBreak,
		PlayOff: h.PlayOff, PlayOffOf: h.PlayOffOf, CrowdRoom: h.CrowdRoom,
	}
	if len(podium) > 0 {
		summary.Champion = new(podium[0].Player)
	}
	return summary
}

func (h *head) isListed() bool { return h.Settings.Listed == nil || *h.Settings.Listed }

func (h *head) atPresent(view protocol.Tournament) protocol.Tournament {
	if h.isArena() && h.Status == protocol.TournamentRunning {
		view.LeftMS = new(h.timeLeft(time.Now()))
	}
	return view
}

func (r *record) view(wanted func(*match) bool) protocol.Tournament {
	standings := r.standings()
	podium := r.podium(standings)
	view := protocol.Tournament{
		Type: protocol.FrameTournament, TournamentSummary: r.summary(podium), Creator: r.Organiser,
		PauseMS: *r.Settings.PauseMS, NoShowMS: r.Settings.NoShowMS, Matches: []protocol.Match{}, Standings: []protocol.Standing{},
		Barred: r.barredPlayers(), Podium: podium,
	}
	for index, m := range r.Matches {
		if wanted(m) {
			view.Matches = append(view.Matches, r.matchView(index))
		}
	}
	view.Standings = slices.Grow(view.Standings, len(standings))
	for _, row := range standings {
		view.Standings = append(view.Standings, row.Standing)
	}
	return view
}

func (r *record) matchView(index int) protocol.Match {
	m := r.Matches[index]
	view := protocol.Match{
		Match: index + 1, Round: m.Round, Status: protocol.StatusPlaying, Absent: []string{}, Games: len(m.Games), Decided: m.Decided, Bronze: m.Bronze,
	}
	for s := range m.Players {
		if s == 1 && m.isBye() {
			break
		}
		player := r.playerAt(m, s).Player
		view.Players, view.Wins = append(view.Players, player), append(view.Wins, m.wins()[s])
		if m.Decided == "" && !m.Came[s] {
			view.Absent, view.Status = append(view.Absent, player), protocol.StatusWaiting
		} else if m.Decided != "" && m.Winner == s {
			view.Winner = &player
		}
	}
	if m.Decided != "" {
		view.Status = protocol.StatusFinished
	}
	if m.Room != "" {
		view.Room = new(m.Room)
	}
	return view
}
