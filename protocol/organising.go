package protocol

import "strings"

const maxAnnouncementChars = 100

// An Announcement is an organiser's line for the wall and the phones. An empty one takes it down.
type Announcement struct {
	Text string `json:"text"`
}

// Clean is like [CleanName].
func (a Announcement) Clean() (string, error) {
	if strings.TrimSpace(a.Text) == "" {
		return "", nil
	}
	return cleanText(a.Text, "line", CodeBadRequest, maxAnnouncementChars, maxNameBytes)
}

// An Extension gives an arena more time.
type Extension struct {
	ByMS int64 `json:"by_ms"`
}

// Check keeps an arena of some length within the longest that there is.
func (e Extension) Check(durationMS int64) error {
	if most := maxDuration.Milliseconds() - durationMS; e.ByMS < 1 || e.ByMS > most {
		return Errorf(CodeBadRequest, `"by_ms" must be from 1 to %d, as an arena lasts a day at most`, most)
	}
	return nil
}
