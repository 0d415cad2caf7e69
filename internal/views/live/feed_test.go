package live

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/netip"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"tttd/internal/process/gate"
	"tttd/internal/storage/hub"
)

// A source is a text that a topic reads.
type source struct {
	*testing.T
	hub   *hub.Hub
	feeds *Feeds
	topic Topic
	began time.Time
	log   strings.Builder

	mu    sync.Mutex
	text  string
	until time.Time
	reads int
}

func withSource(t *testing.T, topic Topic, test func(*source)) {
	synctest.Test(t, func(t *testing.T) {
		s := &source{T: t, hub: hub.New(slog.New(slog.DiscardHandler)), topic: topic, text: "a", began: time.Now()}
		s.feeds = New(s.hub, gate.New(), slog.New(slog.NewTextHandler(&s.log, nil)))
		s.topic.Cost = gate.Light
		s.topic.Events, s.topic.Read = hub.All(hub.RoomChanged), s.read
		t.Cleanup(s.feeds.Wait)
		test(s)
	})
}

// read shows the text to everyone but the viewer "blind".
func (s *source) read(context.Context, hub.Events) (Reading, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.reads++
	text := s.text
	if text == "" {
		return Reading{}, errors.New("unreadable")
	}
	if text == "bug in reading" {
		panic(text)
	}
	reading := Reading{Until: s.until, Frame: func(v Viewer) any {
		if text == "bug in a frame" {
			panic(text)
		}
		if v.Player == "blind" {
			return "-"
		}
		return text
	}}
	s.until = time.Time{}
	return reading, nil
}

func (s *source) set(text string, thenWait time.Duration) {
	s.mu.Lock()
	s.text = text
	s.mu.Unlock()
	s.hub.Publish(hub.Event{Kind: hub.RoomChanged})
	time.Sleep(thenWait)
}

type recorder struct {
	*source
	got []string
}

func (s *source) follow(player string) *recorder {
	r := &recorder{source: s}
	s.Cleanup(s.feeds.Follow(s.topic, Viewer{Player: player}, netip.Addr{}, r))
	synctest.Wait()
	return r
}

func (r *recorder) SendState(frame []byte) { r.note(string(frame[1:2])) }
func (r *recorder) Fail(error)             { r.note("failed") }

func (r *recorder) note(what string) {
	r.got = append(r.got, fmt.Sprint(what, "@", time.Since(r.began)))
}

func (r *recorder) check(want string) {
	r.Helper()
	synctest.Wait()
	if got := strings.Join(r.got, " "); got != want {
		r.Errorf("got %q, want %q", got, want)
	}
}

func TestAFeedReadsOnlyWhenToldAndSendsOnlyWhatChanged(t *testing.T) {
	withSource(t, Topic{Pace: time.Second}, func(s *source) {
		first, blind := s.follow(""), s.follow("blind")
		time.Sleep(time.Hour)
		late := s.follow("")
		s.set("a", time.Minute)
		s.set("b", time.Millisecond)
		s.set("c", time.Millisecond)
		s.set("d", time.Hour)

		first.check("a@0s b@1h1m0s d@1h1m1s")
		late.check("a@1h0m0s b@1h1m0s d@1h1m1s")
		blind.check("-@0s")
		if s.reads != 4 {
			t.Errorf("it read %d times, want 4", s.reads)
		}
	})
}

func TestABigFrameHoldsBackTheNext(t *testing.T) {
	withSource(t, Topic{Pace: time.Second, BytesPerSecond: 100}, func(s *source) {
		r := s.follow("")
		time.Sleep(time.Minute)
		s.set(strings.Repeat("b", 498), time.Second)
		s.set("c", time.Minute)
		r.check("a@0s b@1m0s c@1m5s")
	})
}

func TestAReadingMayRunOutWithNoEvent(t *testing.T) {
	withSource(t, Topic{}, func(s *source) {
		s.until = time.Now().Add(time.Minute)
		r := s.follow("")
		s.mu.Lock()
		s.text = "b"
		s.mu.Unlock()
		time.Sleep(time.Hour)
		r.check("a@0s b@1m0s")
	})
}

func TestAfterAFailureNobodyIsSentTheOldFrame(t *testing.T) {
	withSource(t, Topic{}, func(s *source) {
		before := s.follow("")
		s.set("", time.Millisecond)
		before.check("a@0s failed@0s")
		after := s.follow("")
		s.mu.Lock()
		s.text = "b"
		s.mu.Unlock()
		time.Sleep(time.Minute)
		after.check("failed@1ms b@1s")
	})
}

func TestPersonalFeedsReadInTurnAndHoldUpNoOther(t *testing.T) {
	withSource(t, Topic{}, func(s *source) {
		const readTakes = 10 * time.Millisecond
		shared := s.topic
		s.topic.OnePerPage = true
		s.topic.Read = func(ctx context.Context, events hub.Events) (Reading, error) {
			time.Sleep(readTakes)
			return s.read(ctx, events)
		}
		var players []*recorder
		for number := range 10 * turnsAtOnce {
			s.topic.Name = fmt.Sprint("player ", number)
			players = append(players, s.follow(""))
		}
		s.topic = shared
		s.follow("").check("a@0s")

		time.Sleep(time.Second)
		for number, player := range players {
			player.check(fmt.Sprint("a@", time.Duration(1+number/turnsAtOnce)*readTakes))
		}
	})
}

func TestAPanicInAFeedIsAFailureAndIsLoggedOnce(t *testing.T) {
	for _, bug := range []string{"bug in reading", "bug in a frame"} {
		withSource(t, Topic{}, func(s *source) {
			r := s.follow("")
			s.set(bug, 1500*time.Millisecond)
			s.set("b", time.Minute)
			r.check("a@0s failed@0s failed@1s b@1.5s")
			if got := strings.Count(s.log.String(), "panic: "+bug); got != 1 {
				t.Errorf("%s was logged %d times, want once", bug, got)
			}
		})
	}
}

func TestAThousandHeavyFeedsHoldUpNoPersonalOne(t *testing.T) {
	withSource(t, Topic{OnePerPage: true}, func(s *source) {
		personal := s.topic
		s.topic.Cost = gate.Heavy
		s.topic.Read = func(ctx context.Context, events hub.Events) (Reading, error) {
			time.Sleep(time.Second)
			return s.read(ctx, events)
		}
		var last *recorder
		for number := range 1000 {
			s.topic.Name = fmt.Sprint("query ", number)
			last = s.follow("")
		}
		s.topic = personal
		s.follow("").check("a@0s")
		time.Sleep(2 * time.Second)
		last.check("")
	})
}

func TestAHeavyFeedIsTimedOnlyWhileItHasATurn(t *testing.T) {
	withSource(t, Topic{}, func(s *source) {
		work := time.Second
		s.topic.Cost = gate.Heavy
		s.topic.Read = func(ctx context.Context, events hub.Events) (Reading, error) {
			_ = gate.ReleaseWhile(ctx, func() error {
				time.Sleep(time.Minute) // as if many addresses were ahead
				return nil
			})
			if hub.Pause(ctx, work); ctx.Err() != nil {
				return Reading{}, ctx.Err()
			}
			return s.read(ctx, events)
		}
		follower := s.follow("")
		time.Sleep(2 * time.Minute)
		follower.check("a@1m1s")

		work = time.Hour
		s.set("b", time.Minute+readTimeout)
		follower.check("a@1m1s failed@3m5s")
	})
}

func TestATopicMustSayWhatItCosts(t *testing.T) {
	withSource(t, Topic{}, func(s *source) {
		s.topic.Cost = 0
		s.follow("").check("failed@0s")
	})
}
