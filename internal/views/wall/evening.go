package wall

// This file has what the wall shows of an evening beyond its tournaments: the audience's picks, the
// awards, the closing screen and the season.

import (
	"context"
	"slices"
	"time"

	"tttd/internal/party/audience"
	"tttd/internal/party/evening"
	"tttd/internal/storage/hub"
	"tttd/internal/views/screen"
	"tttd/protocol"
)

const (
	// closingTime is how long an evening's results stay up after its end, unless the host shows
	// something else.
	closingTime = 3 * time.Hour
	// leadersAtClosing is the lowest rank in the season that the closing screen names.
	leadersAtClosing = 5
)

// Extras are the parts of a [Scene] that only the wall's own page shows.
type Extras struct {
	// Arena is the arena of the scene's evening, which has its guests' names and teams.
	Arena  *screen.Tournament
	Round  []audience.Match
	Awards []protocol.Award
	Season protocol.Season
}

// readExtras reads what the wall's page adds to a scene.
func (w *reader) readExtras(ctx context.Context, scene Scene) (extras Extras, err error) {
	v := scene.Evening
	if scene.Tournament != nil {
		w.seasons = nil // nothing tells this reader of changes to it
	} else {
		hub.DependOn(ctx, hub.All(seasonEvents...)...)
		season := 0
		if v = scene.Closed; v != nil {
			season = v.CountsIn()
		}
		if extras.Season, err = w.readSeason(ctx, season); err != nil {
			return extras, err
		}
	}
	if v == nil {
		return extras, nil
	}
	if v.PlayOff != nil || scene.Closed != nil {
		arena, err := w.Tournaments.Live(ctx, v.Code)
		if err != nil {
			return extras, err
		}
		extras.Arena = screen.Index(arena)
	}
	if t := scene.Tournament; v.PlayOff != nil && t != nil && t.Status == protocol.TournamentRunning {
		extras.Round, err = w.Audience.Round(ctx, *t, gamesBesidePanel)
		return extras, err
	}
	extras.Awards, err = w.Evenings.Awards(ctx, *v)
	return extras, err
}

// readSeason returns a season's table, or the current season's for 0. Most readings are only for a
// move, so the table is kept until [reader.noticeSeason] finds it stale.
func (w *reader) readSeason(ctx context.Context, number int) (protocol.Season, error) {
	if _, isKept := w.seasons[number]; !isKept {
		table, err := w.Seasons.Table(ctx, number)
		if err != nil {
			return table, err
		}
		w.seasons = map[int]protocol.Season{number: table}
	}
	return w.seasons[number], nil
}

// seasonEvents can change a season's table. A change to any name counts, as the table does not have
// the players whom the host has removed, and who may come back.
var seasonEvents = []hub.Kind{hub.SeasonChanged, hub.NameChanged, hub.Sweep}

func (w *reader) noticeSeason(events hub.Events) {
	if slices.ContainsFunc(seasonEvents, events.Has) {
		w.seasons = nil
	}
}

// isClosing reports whether an evening has lately ended with a podium.
func isClosing(v evening.View) bool {
	return len(v.Podium) > 0 && !v.IsOn() && time.Since(time.UnixMilli(v.StepMS)) < closingTime
}

// A Closing is the screen that stays up after an evening.
type Closing struct {
	screen.EveningRow
	Podium []protocol.Player       `json:"podium"`
	Awards []protocol.Award        `json:"awards,omitempty"`
	Teams  []protocol.TeamStanding `json:"teams,omitempty"`
}

// SeasonLeaders are some rows from the upper half of a season's table.
type SeasonLeaders struct {
	protocol.SeasonTitle
	Standings []protocol.SeasonStanding `json:"standings"`
}

// upperHalf returns the rows of a season that the wall may name, as it shames nobody.
func upperHalf(season protocol.Season) []protocol.SeasonStanding {
	return season.Standings[:(len(season.Standings)+1)/2]
}

// showClosing fills in the frame for an evening that has ended.
func showClosing(frame *Projection, v *evening.View, extras Extras, at *moment) {
	frame.Closing = &Closing{EveningRow: screen.RowOf(v.Record), Podium: v.Podium, Awards: extras.Awards}
	if v.HadArena() {
		frame.Closing.Teams = extras.Arena.Teams
	}
	if rows := upperHalf(extras.Season); len(rows) > 0 {
		leaders := slices.DeleteFunc(slices.Clone(rows[:min(len(rows), rowsOnWall)]), func(row protocol.SeasonStanding) bool { return row.Rank > leadersAtClosing })
		frame.Season = &SeasonLeaders{extras.Season.SeasonTitle, leaders}
	}
	at.endsBy(time.UnixMilli(v.StepMS).Add(closingTime))
}

// showLeaders fills in the idle wall's panel. It turns between the pages of the season's upper half
// and tonight's leaders.
func showLeaders(frame *Projection, scene Scene, at *moment) {
	rows := upperHalf(scene.Season)
	hasTonight := len(scene.Leaderboard.Players) > 0
	round := pageTime
	if hasTonight {
		round *= 2
	}
	if hasTonight && (len(rows) == 0 || currentPage([]bool{true, false}, 1, pageTime, at)[0]) {
		frame.Leaderboard = &scene.Leaderboard
	} else if len(rows) > 0 {
		frame.Season = &SeasonLeaders{scene.Season.SeasonTitle, currentPage(rows, rowsOnWall, round, at)}
	}
}

// showEvening adds an evening's picks, and its awards or its podium, to the frame of its current
// tournament.
func showEvening(frame *Projection, scene Scene, t *shown, at *moment) {
	for _, m := range scene.Round {
		frame.Picks = append(frame.Picks, t.Watched(m, ""))
	}
	index, until := scene.Evening.AwardAt(at.now)
	if !until.IsZero() && len(scene.Awards) > 0 {
		// An erasure may have taken an award away since the show was timed.
		frame.Award, frame.Podium = &scene.Awards[min(index, len(scene.Awards)-1)], nil
		at.endsBy(until)
		return
	}
	frame.Podium = t.Among(scene.Evening.Podium)
}

// A Badge is a player's team, as the wall shows it beside their board.
type Badge struct {
	Player string `json:"player"`
	Team   int    `json:"team"`
	Name   string `json:"name"`
}

// badgesOf returns the teams of the players of some games, from the arena that has those teams.
func badgesOf(games []protocol.RoomSummary, arena *screen.Tournament) (badges []Badge) {
	for _, game := range games {
		for _, mark := range protocol.Marks {
			if who := game.Players.Of(mark); who != nil {
				if team, ok := arena.TeamOf(who.Player); ok {
					badges = append(badges, Badge{who.Player, team.Team, team.Name})
				}
			}
		}
	}
	return badges
}
