package protocol

import "strings"

const maxAnnouncementChars = 100

// An Announcement is a line of text, of up to 100 characters, that an organiser shows on the wall
// and on guests' phones. An empty text takes the announcement down.
type Announcement struct {
	Text string `json:"text"`
}

// Clean returns the text, tidied as [CleanName] tidies a name, or "" if it is only white space. It
// fails with too_long, and with bad_request if the text has only invisible characters.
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

// Check fails with bad_request unless ByMS is positive, and an arena that lasts durationMS would
// still last a day at most.
func (e Extension) Check(durationMS int64) error {
	if most := maxDuration.Milliseconds() - durationMS; e.ByMS < 1 || e.ByMS > most {
		return Errorf(CodeBadRequest, `"by_ms" must be from 1 to %d, as an arena lasts a day at most`, most)
	}
	return nil
}
