package tournament

import (
	"context"
	"time"

	"tttd/protocol"
)

// Summary returns a tournament as a list shows it.
func (s *Service) Summary(ctx context.Context, code string) (protocol.TournamentSummary, error) {
	r, err := s.load(ctx, code)
	if err != nil {
		return protocol.TournamentSummary{}, err
	}
	return r.summary(), nil
}

// Get returns a whole tournament.
func (s *Service) Get(ctx context.Context, code string) (protocol.Tournament, error) {
	r, err := s.load(ctx, code)
	if err != nil {
		return protocol.Tournament{}, err
	}
	return r.view(0), nil
}

// Live returns a tournament with its last two rounds, or a knockout's whole bracket: a long round robin is megabytes.
func (s *Service) Live(ctx context.Context, code string) (protocol.Tournament, error) {
	r, err := s.load(ctx, code)
	if err != nil {
		return protocol.Tournament{}, err
	}
	if r.format().eliminates() {
		return r.view(0), nil
	}
	return r.view(r.Round - 1), nil
}

// Find fails with not_found unless there is a tournament with a code.
func (s *Service) Find(ctx context.Context, code string) error {
	_, err := s.load(ctx, code)
	return err
}

// A Listing is a tournament in a list.
type Listing struct {
	protocol.TournamentSummary
	ChangedAt time.Time
}

// List returns up to limit tournaments of each status, the last to change first. It passes over any that cannot be read.
func (s *Service) List(ctx context.Context, limit int, statuses ...protocol.TournamentStatus) ([]Listing, error) {
	var list []Listing
	for _, status := range statuses {
		rows, err := s.store.TournamentHeads(ctx, status, limit)
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			h, err := decodeHead(row.Head)
			if err != nil {
				s.store.ReportUnreadable("tournament", row.Code, err)
				continue
			}
			list = append(list, Listing{h.summary(), time.UnixMilli(row.UpdatedMS)})
		}
	}
	return list, nil
}

// Summaries is [Service.List] without the times.
func (s *Service) Summaries(ctx context.Context, limit int, statuses ...protocol.TournamentStatus) ([]protocol.TournamentSummary, error) {
	list, err := s.List(ctx, limit, statuses...)
	summaries := make([]protocol.TournamentSummary, len(list))
	for i, listing := range list {
		summaries[i] = listing.TournamentSummary
	}
	return summaries, err
}

func (h *head) summary() protocol.TournamentSummary {
	return protocol.TournamentSummary{
		Tournament: h.Code, Name: h.Settings.Name, Format: h.Settings.Format, Status: h.Status, Paused: h.Paused, Abandoned: h.Abandoned,
		Options: h.Settings.Options, Entrants: len(h.active()), Round: h.Round, Rounds: h.rounds(),
	}
}

// view has the matches from a round on.
func (r *record) view(fromRound int) protocol.Tournament {
	view := protocol.Tournament{
		Type: protocol.FrameTournament, TournamentSummary: r.summary(), Creator: r.Organiser,
		PauseMS: *r.Settings.PauseMS, NoShowMS: r.Settings.NoShowMS, Matches: []protocol.Match{}, Standings: []protocol.Standing{},
		Barred: r.barredPlayers(),
	}
	for index := r.roundStart(fromRound); index < len(r.Matches); index++ {
		view.Matches = append(view.Matches, r.matchView(index))
	}
	for _, row := range r.standings() {
		view.Standings = append(view.Standings, row.Standing)
	}
	return view
}

func (r *record) matchView(index int) protocol.Match {
	m := r.Matches[index]
	view := protocol.Match{Match: index + 1, Round: m.Round, Status: protocol.StatusPlaying, Absent: []string{}, Games: len(m.Games), Decided: m.Decided}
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
