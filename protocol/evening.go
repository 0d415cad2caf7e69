package protocol

import "time"

// A Step is a stage in the programme of a party [Evening].
type Step string

// The stages of a party evening, in their order.
const (
	StepGather  Step = "gather"
	StepLearn   Step = "learn"
	StepWarmUp  Step = "warm_up"
	StepArena   Step = "arena"
	StepPlayOff Step = "play_off"
	StepPodium  Step = "podium"
	StepCrowd   Step = "crowd"
	StepOver    Step = "over"
)

// EveningOptions set up an evening: its arena, and whether it counts. Every field is optional.
type EveningOptions struct {
	TournamentOptions
	// OffSeason leaves the evening out of the season.
	OffSeason bool `json:"off_season,omitempty"`
}

// An EveningChange is the host's request to leave an evening out of its season, or to count it
// again.
type EveningChange struct {
	OffSeason bool `json:"off_season"`
}

// An AwardKind says what an [Award] is for.
type AwardKind string

// The awards of an evening. An award's Count is the arena's points, the wins in a row, the places
// by which the beaten opponent finished higher, or the winners picked.
const (
	AwardArena   AwardKind = "arena"
	AwardStreak  AwardKind = "streak"
	AwardUpset   AwardKind = "upset"
	AwardGuesser AwardKind = "guesser"
)

// An Award honours a guest whom nobody at an evening has bettered at something.
type Award struct {
	Kind   AwardKind `json:"kind"`
	Player Player    `json:"player"`
	Count  int       `json:"count"`
	// Opponent is who was beaten in an upset.
	Opponent *Player `json:"opponent,omitempty"`
}

// An EveningInvite is an evening, with the link that its guests open.
type EveningInvite struct {
	Evening string `json:"evening"`
	URL     string `json:"url"`
}

// An Evening is the host's programme for a party: an arena, a play-off, a podium, and a game of the
// crowd against the champion.
type Evening struct {
	// Evening is the evening's code, which is also the code of its arena tournament.
	Evening string    `json:"evening"`
	Name    string    `json:"name"`
	Step    Step      `json:"step"`
	BeganAt time.Time `json:"began_at"`
	// OffSeason is set if the host has left the evening out of the season.
	OffSeason bool `json:"off_season,omitempty"`
	// Awards is set along with Podium.
	Awards []Award `json:"awards,omitempty"`
	// Rehearsal is set for an evening with made-up guests, which is deleted when it ends.
	Rehearsal bool `json:"rehearsal,omitempty"`
	// NextSteps has the steps that the host can take now, in programme order.
	NextSteps []Step `json:"next_steps"`
	// PlayOff is the code of the play-off tournament, once that exists.
	PlayOff string `json:"play_off,omitempty"`
	// CrowdRoom is the code of the room in which the crowd plays the champion, once that exists.
	CrowdRoom string `json:"crowd_room,omitempty"`
	// Champion is the player id of the first on the Podium.
	Champion string `json:"champion,omitempty"`
	// Podium has the best players, the champion first. It is set from the podium step on, if
	// anybody has earned a place.
	Podium       []Player `json:"podium,omitempty"`
	Announcement string   `json:"announcement,omitempty"`
}

// A StepRequest asks to move an evening on to a later step.
type StepRequest struct {
	// From is the step at which the host saw the evening, so that two presses of a button cannot
	// both count.
	From Step `json:"from"`
	To   Step `json:"to"`
	// Players, if set, has the ids of those who play in the play-off, in place of the arena's best
	// four.
	Players []string `json:"players,omitempty"`
}
