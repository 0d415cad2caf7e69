package tournament

import (
	"context"
	"slices"
	"time"

	"tttd/protocol"
)

// Get returns a tournament with its matches. Of a long arena's older matches, it has only each
// entrant's last.
func (s *Records) Get(ctx context.Context, code string) (protocol.Tournament, error) {
	r, names, err := s.loadNamed(ctx, code)
	if err != nil {
		return protocol.Tournament{}, err
	}
	return r.withTimes(r.view(names, func(int, *match) bool { return true })), nil
}

// Whole returns a tournament without its matches, and a function that visits every match without
// holding them all in memory.
func (s *Records) Whole(ctx context.Context, code string) (t protocol.Tournament, eachMatch func(func(protocol.Match) error) error, err error) {
	r, names, err := s.loadNamed(ctx, code)
	if err != nil {
		return t, nil, err
	}
	return r.withTimes(r.view(names, func(int, *match) bool { return false })), func(visit func(protocol.Match) error) error {
		return s.eachMatch(ctx, r, func(number int, m *match) error { return visit(r.matchView(number, m)) })
	}, nil
}

// A viewKey identifies a cached result of [Records.WithMore]: a version of a record, the extra
// matches that were asked for, and the [player.Directory.Edition], which rises when a name may have
// changed.
type viewKey struct {
	code      string
	version   int64
	changedMS int64
	more      More
	edition   int64
}

// Live returns a tournament with only the matches that are still of interest: a knockout's whole
// bracket, each entrant's latest match in an arena, and otherwise the last two rounds. All the
// matches of a long tournament would be megabytes. The result's slices are shared, and must not be
// changed.
func (s *Records) Live(ctx context.Context, code string) (protocol.Tournament, error) {
	return s.WithMore(ctx, code, More{})
}

// More says which matches [Records.WithMore] adds to the live matches.
type More struct {
	// Round is an earlier round to add, or 0. Recent adds everybody's last few matches.
	Round  int
	Recent bool
}

// WithMore is [Records.Live], with some earlier matches too.
func (s *Records) WithMore(ctx context.Context, code string, more More) (protocol.Tournament, error) {
	edition := s.people.Edition()
	r, names, err := s.loadNamed(ctx, code)
	if err != nil {
		return protocol.Tournament{}, err
	}
	key := viewKey{r.Code, r.version, r.changedAt.UnixMilli(), more, s.people.Edition()}
	view, kept := s.liveViews.Get(key)
	if !kept {
		isLive := r.schedule().isLive(r)
		recent := r.matchCount()
		if more.Recent {
			recent -= r.recentMatches()
		}
		view = r.view(names, func(number int, m *match) bool {
			return number > recent || isLive(m) || m.Round == more.Round && m.Round < r.Round
		})
		key.edition = edition
		s.liveViews.Add(key, view)
	}
	return r.withTimes(view), nil
}

// Find checks that a tournament exists, and fails with not_found if it does not.
func (s *Records) Find(ctx context.Context, code string) error {
	_, err := s.load(ctx, code)
	return err
}

// Podium returns a tournament's first three places, with their names. It is empty until the
// tournament has finished.
func (s *Records) Podium(ctx context.Context, code string) ([]protocol.Player, error) {
	r, err := s.load(ctx, code)
	if err != nil || r.Final == nil {
		return nil, err
	}
	names, err := s.namesOf(ctx, &r.head)
	return names.put(r.podium()), err
}

// Look returns one tournament's [Listing], without its podium. It needs no names or standings, so
// it costs less than [Records.Live].
func (s *Records) Look(ctx context.Context, code string) (Listing, error) {
	r, err := s.load(ctx, code)
	if err != nil {
		return Listing{}, err
	}
	r = s.asShown(r)
	return Listing{protocol.ListedTournament{TournamentSummary: r.summary()}, r.changedAt, r.matchCount(), r.Announcement}, nil
}

func (h *head) summary() protocol.TournamentSummary {
	settings := h.Settings
	summary := protocol.TournamentSummary{
		Tournament: h.Code, Name: settings.Name, Format: settings.Format, Status: h.Status, Paused: h.Paused, Abandoned: h.Abandoned,
		Variants: settings.Variants, ShowsRule: h.ShowsRule && h.LeftMS > 0, MoveMS: h.MoveMS,
		Options: h.gameNow(), Entrants: len(h.active()), Round: h.Round, Rounds: arenaRound,
		Listed: h.isListed(), ByHost: h.ByHost, TakesEntries: h.takesEntry(false), EndedEarly: h.EndedEarly,
		GamesPerMatch: h.matchGames(), DurationMS: settings.DurationMS, Bronze: settings.Bronze, Seeding: settings.Seeding, TieBreak: settings.TieBreak,
		PlayOff: h.PlayOff, PlayOffOf: h.PlayOffOf, CrowdRoom: h.CrowdRoom,
		TeamBest: settings.TeamBest, PickTeams: settings.PickTeams, CalledOff: h.CalledOff,
	}
	if !h.isArena() {
		summary.Rounds = h.rounds()
	}
	if podium := h.podium(); len(podium) > 0 {
		summary.Champion = new(podium[0].Player)
	}
	return summary
}

func (h *head) isListed() bool { return h.Settings.Listed == nil || *h.Settings.Listed }

// withTimes fills in the fields of a view that depend on the present time, and so cannot be cached.
func (r *record) withTimes(view protocol.Tournament) protocol.Tournament {
	if r.Settings.DurationMS > 0 && r.Status == protocol.TournamentRunning {
		view.LeftMS = new(r.timeLeft(time.Now()))
	}
	view.LetsBack = len(view.Barred) > 0 && r.mayReopen(time.Now())
	return view
}

// view returns a tournament as the API shows it, with the matches that wanted picks.
func (r *record) view(names names, wanted func(number int, m *match) bool) protocol.Tournament {
	view := protocol.Tournament{
		Type: protocol.FrameTournament, TournamentSummary: r.summary(), Creator: r.Organiser,
		PauseMS: *r.Settings.PauseMS, NoShowMS: r.Settings.NoShowMS, Matches: []protocol.Match{}, Standings: r.standings(names),
		Announcement: r.Announcement,
		Barred:       names.put(r.barredPlayers()), Podium: names.put(r.podium()),
	}
	if r.Settings.Teams != nil {
		view.Teams = r.teamStandings(r.table().TeamPoints)
	}
	add := func(number int, m *match) {
		if wanted(number, m) {
			view.Matches = append(view.Matches, r.matchView(number, m))
		}
	}
	for number, m := range r.past.latest {
		add(number, m)
	}
	for index, m := range r.Matches {
		add(r.numberAt(index), m)
	}
	slices.SortFunc(view.Matches, func(a, b protocol.Match) int { return a.Match - b.Match })
	return view
}

func (r *record) standings(names names) []protocol.Standing {
	rows, next := r.table().Rows, r.nextOpponents()
	standings := make([]protocol.Standing, len(rows))
	for i, row := range rows {
		e := r.Entrants[row.Entrant]
		standings[i] = protocol.Standing{
			Rank: i + 1, Player: e.Player, Name: names[e.Player].Text, Appearance: names[e.Player].Appearance, NextOpponent: next[row.Entrant],
			Resting: e.Resting, Bot: e.Bot, Program: e.Program, Team: r.teamOf(row.Entrant), KnowsGame: e.KnowsGame,
			Points: row.Points, Buchholz: row.Buchholz, SonnebornBerger: row.SonnebornBerger, GamesWon: row.GamesWon, Streak: row.Streak,
			Wins: row.Wins, Draws: row.Draws, Losses: row.Losses, ForfeitsWon: row.ForfeitsWon, ForfeitsLost: row.ForfeitsLost, Byes: row.Byes,
			Out: row.Out, Withdrawn: row.Withdrawn, Unplaced: row.Unplaced,
		}
	}
	return standings
}

func (r *record) matchView(number int, m *match) protocol.Match {
	view := protocol.Match{
		Match: number, Round: m.Round, Status: protocol.StatusPlaying, Absent: []string{}, Games: len(m.Games), Decided: m.Decided, Bronze: m.Bronze,
		Variant: m.Variant, IsLeadingIn: m.IsLeadingIn && m.Decided == "",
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
	view.ComeBy = r.comeBy(m)
	return view
}

// comeBy returns the time by which a match's absent players must come. It is zero if both have
// come, the match is over or the tournament is paused.
func (h *head) comeBy(m *match) time.Time {
	if m.ComeByMS == 0 || m.Decided != "" || m.Came == [2]bool{true, true} || h.Paused || m.IsLeadingIn {
		return time.Time{}
	}
	return time.UnixMilli(m.ComeByMS).UTC()
}
