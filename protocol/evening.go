package protocol

// A Step says how far the host's evening has got.
type Step string

// The steps, in their order.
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

// An EveningInvite is an evening, with the link that its guests open.
type EveningInvite struct {
	Evening string `json:"evening"`
	URL     string `json:"url"`
}

// An Evening is the host's programme: an arena, a play-off, a podium, and a game against the champion.
type Evening struct {
	// Evening is its code, which is its arena's too.
	Evening string `json:"evening"`
	Name    string `json:"name"`
	Step    Step   `json:"step"`
	// NextSteps has those that can be taken now, in their order.
	NextSteps []Step `json:"next_steps"`
	// PlayOff and CrowdRoom are the codes of its other parts, once they exist.
	PlayOff   string `json:"play_off,omitempty"`
	CrowdRoom string `json:"crowd_room,omitempty"`
	// Champion is the id of the first on the Podium. Both are set from the podium's step on, if anybody has earned a place.
	Champion     string   `json:"champion,omitempty"`
	Podium       []Player `json:"podium,omitempty"`
	Announcement string   `json:"announcement,omitempty"`
}

// A StepRequest is one press of the host's button. It names the step that they saw, so that two presses cannot both count.
type StepRequest struct {
	From Step `json:"from"`
	To   Step `json:"to"`
	// Players, if set, are those of the play-off, in place of the arena's best four.
	Players []string `json:"players,omitempty"`
}
