package protocol

// A Leaderboard has a variant's best players first.
type Leaderboard struct {
	Variant Variant  `json:"variant"`
	Players []Rating `json:"players"`
}

// A Rating is a player's Glicko-2 rating in one variant.
type Rating struct {
	Player string `json:"player"`
	Name   string `json:"name"`
	Appearance
	Variant Variant `json:"variant"`
	Rating  float64 `json:"rating"`
	// Deviation says how unsure the rating is.
	Deviation float64 `json:"deviation"`
	Wins      int     `json:"wins"`
	Draws     int     `json:"draws"`
	Losses    int     `json:"losses"`
	// Provisional is set while it is too unsure to rank above one that is not.
	Provisional bool `json:"provisional,omitempty"`
}

// A Profile is what is public about a player.
type Profile struct {
	Player string `json:"player"`
	Name   string `json:"name"`
	Appearance
	Ratings []Rating `json:"ratings"`
}
