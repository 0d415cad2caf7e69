package main

import "testing"

func TestOnlyALoginAtTheMachineHasItsOwnScreen(t *testing.T) {
	for _, c := range []struct {
		system      string
		environment map[string]string
		want        bool
	}{
		{"windows", nil, true},
		{"darwin", nil, true},
		{"linux", nil, false},
		{"linux", map[string]string{"WAYLAND_DISPLAY": "wayland-0"}, true},
		{"linux", map[string]string{"DISPLAY": "localhost:10.0", "SSH_CONNECTION": "192.0.2.1 5 192.0.2.2 22"}, false},
		{"darwin", map[string]string{"SSH_TTY": "/dev/ttys001"}, false},
		{"windows", map[string]string{"SSH_CLIENT": "192.0.2.1 5 22"}, false},
	} {
		if got := hasOwnScreen(c.system, func(name string) string { return c.environment[name] }); got != c.want {
			t.Errorf("%s with %v: got %v, want %v", c.system, c.environment, got, c.want)
		}
	}
}
