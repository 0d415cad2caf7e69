package harness

import (
	"regexp"
	"strings"
	"testing"
	"time"
)

// Must returns the value, or panics if there is an error.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// OK ends the test if there is an error.
func (s Server) OK(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

// Equal fails the test if got differs from want, but lets the test go on.
func Equal[T comparable](t testing.TB, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

// NotEqual fails the test if got is the unwanted value.
func NotEqual[T comparable](t testing.TB, got, unwanted T) {
	t.Helper()
	if got == unwanted {
		t.Errorf("got %+v, want anything else", got)
	}
}

// Contains fails the test for each part that is missing from the text.
func Contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("want %q in:\n%s", part, text)
		}
	}
}

// NotContains fails the test if the part is in the text.
func NotContains(t testing.TB, text, part string) {
	t.Helper()
	if strings.Contains(text, part) {
		t.Errorf("want no %q in:\n%s", part, text)
	}
}

// Matches fails the test unless the text matches a regular expression.
func Matches(t testing.TB, text, pattern string) {
	t.Helper()
	if !regexp.MustCompile(pattern).MatchString(text) {
		t.Errorf("want a match for %q in:\n%s", pattern, text)
	}
}

// Near fails the test unless a number of milliseconds (an int64 or a float64) is within two seconds
// of want. That allows for the fake time that passes while the server batches writes and spaces out
// its updates to clients.
func Near(t testing.TB, gotMS any, want time.Duration) {
	t.Helper()
	var got time.Duration
	switch ms := gotMS.(type) {
	case int64:
		got = time.Duration(ms) * time.Millisecond
	case float64:
		got = time.Duration(ms) * time.Millisecond
	}
	if (got - want).Abs() > 2*time.Second {
		t.Errorf("got %v left, want %v", got, want)
	}
}
