package protocol

// A Leaderboard lists the best players of one variant, the best first.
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
	// Deviation is Glicko-2's rating deviation. The higher it is, the less certain the rating.
	Deviation float64 `json:"deviation"`
	Wins      int     `json:"wins"`
	Draws     int     `json:"draws"`
	Losses    int     `json:"losses"`
	// Provisional is set while the rating rests on few games and is still uncertain. A provisional
	// rating ranks below all the others.
	Provisional bool `json:"provisional,omitempty"`
}

// A Profile is what is public about a player.
type Profile struct {
	Player string `json:"player"`
	Name   string `json:"name"`
	Appearance
	Ratings []Rating `json:"ratings"`
}
