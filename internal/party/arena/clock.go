package arena

import "time"

// StoreTimeEvery is how often a running clock is stored, and so the most time that a crash gives
// back.
const StoreTimeEvery = 5 * time.Second

// A Clock says how long an arena goes on pairing. Its JSON is part of the storage format.
type Clock struct {
	// LeftMS is the time that was left at the Unix time LeftAtMS.
	LeftMS   int64 `json:"left_ms,omitempty"`
	LeftAtMS int64 `json:"left_at_ms,omitempty"`
	// TimeChanges counts how often the organiser has changed the time.
	TimeChanges int `json:"time_changes,omitempty"`
}

// LeftAt returns the milliseconds left on a running clock. It counts down from the stored time only
// until the clock is overdue to be stored again, so that a server which has stopped uses up no
// time.
func (c Clock) LeftAt(now time.Time) int64 {
	passed := min(now.Sub(time.UnixMilli(c.LeftAtMS)), StoreTimeEvery+2*LookEvery)
	return max(0, c.LeftMS-max(0, passed.Milliseconds()))
}

// SetTimeLeft sets the time left, at the organiser's request. It counts the change, so that
// [Clock.Run] starts counting down afresh.
func (c *Clock) SetTimeLeft(ms int64) { c.LeftMS, c.TimeChanges = ms, c.TimeChanges+1 }

// Run returns the milliseconds that the timer says are left, and whether they should be stored:
// every [StoreTimeEvery], and when the time runs out.
func (c Clock) Run(timer Timer) (leftMS int64, mustStore bool) {
	leftMS = max(0, timer(Wait{kind: forEnd, nth: c.TimeChanges}, time.Duration(c.LeftMS)*time.Millisecond).Milliseconds())
	return leftMS, c.LeftMS-leftMS >= StoreTimeEvery.Milliseconds() || leftMS == 0 && c.LeftMS > 0
}
