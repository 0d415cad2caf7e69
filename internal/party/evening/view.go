package evening

import (
	"context"
	"time"

	"tttd/internal/party/tournament"
	"tttd/internal/storage/hub"
	"tttd/protocol"
)

// revealTime is how long the wall takes to reveal a podium. The wall's styles show the champion
// after six seconds.
const revealTime = 7 * time.Second

// longestAwardTime is how long the wall shows each award, unless the evening's pause is shorter.
const longestAwardTime = 4 * time.Second

// A View is an evening with the present state of its arena, play-off and game against the champion.
// The API, the wall (the shared screen), the host's remote control and the phones are all drawn
// from a View, which [Service.ViewOf] makes.
type View struct {
	Record
	Arena tournament.Listing
	// PlayOff is nil before the play-off exists, and if it has been called off or deleted.
	PlayOff *tournament.Listing
	// Crowd is the code of the game against the champion, while that room is open.
	Crowd string
	// Podium has the champion first. It is empty until the podium's step.
	Podium []protocol.Player

	// Candidates has the players who can be in the play-off, best first. It is set from the arena's
	// end until there is a play-off or a podium.
	Candidates []protocol.Candidate

	// podiumSoFar is the podium that the evening would show if it went to the podium's step now.
	// vacated has the places that podiumSoFar leaves out, as the host has removed their holders.
	podiumSoFar []protocol.Player
	vacated     []int
}

// View returns the view of the evening that has a tournament as its arena or its play-off. It fails
// with not_found if there is no such evening.
func (s *Service) View(ctx context.Context, code string) (View, error) {
	hub.DependOn(ctx, hub.All(hub.EveningChanged)...)
	r, err := s.With(ctx, code)
	if err != nil {
		return View{}, err
	}
	return s.ViewOf(ctx, r)
}

// ViewOf reads the state of an evening's arena, play-off and game against the champion, and returns
// its view. It fails with not_found if the arena has been deleted, or has yet to be made.
func (s *Service) ViewOf(ctx context.Context, r Record) (v View, err error) {
	v.Record = r
	if v.Arena, err = s.look(ctx, r.Code); err != nil {
		return View{}, err
	}
	if r.PlayOff != "" {
		playOff, err := s.look(ctx, r.PlayOff)
		if err != nil && !tournament.IsGone(err) {
			return View{}, err
		}
		if err == nil && !playOff.Abandoned {
			v.PlayOff = &playOff
		}
	}
	if r.CrowdRoom != "" && r.Step() == protocol.StepCrowd {
		hub.DependOn(ctx, hub.All(hub.RoomChanged)...)
		rooms, err := s.Store.Rooms(ctx, []string{r.CrowdRoom})
		if err != nil {
			return View{}, err
		}
		if len(rooms) > 0 && !rooms[0].Closed {
			v.Crowd = r.CrowdRoom
		}
	}
	if v.Arena.Status == protocol.TournamentFinished && v.PlayOff == nil && !r.HasReached(protocol.StepPodium) {
		list, err := s.Tournaments.Candidates(ctx, r.Code, asHost)
		if err != nil {
			return View{}, err
		}
		v.Candidates = list.Candidates
	}
	podium, err := s.Tournaments.Podium(ctx, v.decidingPart())
	if err != nil {
		return View{}, err
	}
	v.podiumSoFar, v.vacated = r.podiumFrom(podium), r.vacatedOn(podium)
	if r.HasReached(protocol.StepPodium) {
		v.Podium = v.podiumSoFar
	}
	return v, nil
}

func (s *Service) look(ctx context.Context, code string) (tournament.Listing, error) {
	hub.DependOn(ctx, hub.Pattern{Kind: hub.TournamentListChanged, Tournament: code})
	return s.Tournaments.Look(ctx, code)
}

// decidingPart returns the code of the tournament that decides the evening's podium: the play-off
// once that has ended, or else the arena.
func (v View) decidingPart() string {
	if v.PlayOff != nil && v.PlayOff.Status == protocol.TournamentFinished {
		return v.PlayOff.Tournament
	}
	return v.Code
}

// Part returns the tournament that is being played, or was played last.
func (v View) Part() tournament.Listing {
	if v.PlayOff != nil {
		return *v.PlayOff
	}
	return v.Arena
}

// HadArena reports whether the arena's table and teams mean anything. They do not if the arena
// ended with no match played, as when it was skipped.
func (v View) HadArena() bool {
	return v.Arena.Status != protocol.TournamentFinished || v.Arena.Matches > 0
}

func (r Record) awardTime() time.Duration { return min(r.pause(), longestAwardTime) }

// AwardAt returns which award the wall is giving at a moment, from 0, and until when. until is zero
// if it is giving none.
func (v View) AwardAt(now time.Time) (index int, until time.Time) {
	for index := range v.AwardsShown {
		until = time.UnixMilli(v.StepMS).Add(time.Duration(index+1) * v.awardTime())
		if v.Step() == protocol.StepPodium && now.Before(until) {
			return index, until
		}
	}
	return 0, time.Time{}
}

// RevealedAt returns the time by which the wall has shown the champion, whom no phone may name
// sooner. It is zero unless the evening is at the podium's step and has a podium.
func (v View) RevealedAt() time.Time {
	if v.Step() != protocol.StepPodium || len(v.Podium) == 0 {
		return time.Time{}
	}
	return time.UnixMilli(v.StepMS).Add(time.Duration(v.AwardsShown)*v.awardTime() + revealTime)
}

// IsRevealed reports whether phones may show the evening's results.
func (v View) IsRevealed() bool {
	return v.HasReached(protocol.StepPodium) && !time.Now().Before(v.RevealedAt())
}

// Public returns the evening as the API shows it, without its awards.
func (v View) Public() protocol.Evening {
	public := protocol.Evening{
		Evening: v.Code, Name: v.Arena.Name, Step: v.Step(), NextSteps: v.NextSteps(), Podium: v.Podium, Announcement: v.Announcement,
		BeganAt: time.UnixMilli(v.BeganMS).UTC(), OffSeason: v.OffSeason, Rehearsal: v.IsRehearsal,
	}
	if v.PlayOff != nil {
		public.PlayOff = v.PlayOff.Tournament
	}
	if v.Crowd != "" || !v.IsOn() {
		public.CrowdRoom = v.CrowdRoom
	}
	if len(v.Podium) > 0 {
		public.Champion = v.Podium[0].Player
	}
	return public
}
