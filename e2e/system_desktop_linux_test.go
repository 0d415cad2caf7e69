//go:build system

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"tttd/internal/testkit/harness"
	"tttd/internal/testkit/testport"
)

// A desktop is a sandbox that does not look like a container, though the tests may run in one. Its
// browser only writes down the links that it is given.
type desktop struct {
	harness.Server
	home string
}

func newDesktop(t *testing.T) desktop {
	d := desktop{harness.Server{TB: t, URL: "http://" + testport.Reserve(t)}, t.TempDir()}
	d.OK(os.WriteFile(filepath.Join(d.home, "xdg-open"), []byte("#!/bin/sh\necho \"$1\" >>\"$HOME/opened\"\n"), 0o700))
	return d
}

// command returns tttd in a terminal window of its own.
func (d desktop) command(environment string, flags ...string) *exec.Cmd {
	sandbox := strings.Fields("--die-with-parent --unshare-pid --ro-bind /usr /usr --ro-bind /bin /bin --ro-bind /lib /lib --ro-bind-try /lib64 /lib64 --dev /dev")
	sandbox = append(sandbox, "--bind", d.home, "/home", "--ro-bind", harness.Binary(), "/tttd")
	program := strings.Join(append([]string{"/tttd"}, flags...), " ")
	cmd := exec.Command(harness.FindProgram(d, "bwrap"), append(sandbox, harness.FindProgram(d, "socat"), "-,ignoreeof", "EXEC:"+program+",pty,setsid,ctty,stderr")...)
	cmd.Env = append(strings.Fields(environment), "HOME=/home", "PATH=/home:/usr/bin", "TTTD_ADDR="+strings.TrimPrefix(d.URL, "http://"))
	return cmd
}

// open starts a command, and closes its window when the test ends.
func (d desktop) open(cmd *exec.Cmd) *harness.Job {
	window := d.StartJob(cmd)
	d.Cleanup(func() {
		cmd.Process.Kill()
		cmd.Wait()
	})
	return window
}

func (d desktop) opened() []string {
	text, _ := os.ReadFile(filepath.Join(d.home, "opened"))
	return strings.Fields(string(text))
}

func TestSystemEachDoubleClickOpensTheHostsPageWithACodeOfItsOwn(t *testing.T) {
	t.Parallel()
	d := newDesktop(t)
	first := d.open(d.command("DISPLAY=:0"))
	d.Eventually("a page opens", func() bool { return len(d.opened()) == 1 })
	d.open(d.command("DISPLAY=:0")).WaitForLog("already running")
	d.Eventually("another page opens", func() bool { return len(d.opened()) == 2 })

	for _, link := range d.opened() {
		page, code, _ := strings.Cut(link, "#code=")
		harness.Equal(t, page, strings.Replace(d.URL, "127.0.0.1", "localhost", 1)+"/host")
		token := harness.Decode[string](signIn(d.Server, code))
		harness.NotContains(t, link, token)
		harness.Contains(t, first.Logs(), "/host#"+token)
	}
}

func TestSystemNoBrowserOpensForSomebodyWhoIsNotThere(t *testing.T) {
	t.Parallel()
	for _, environment := range []string{"", "DISPLAY=:0 SSH_TTY=/dev/pts/1", "DISPLAY=:0 container=podman", "DISPLAY=:0 TTTD_NO_OPEN=1"} {
		d := newDesktop(t)
		d.open(d.command(environment)).WaitForLog("listening")
		// It fails, as the port is taken. At a desktop its window then waits for Enter.
		second := d.command(environment)
		second.Stdin = strings.NewReader("\n")
		d.open(second).Cmd.Wait()
		harness.Equal(t, len(d.opened()), 0)
	}
}

func TestSystemTheWindowStaysOpenWithTheReasonUntilEnter(t *testing.T) {
	t.Parallel()
	d := newDesktop(t)
	cmd := d.command("DISPLAY=:0", "--data", "/usr/tttd")
	keyboard := harness.Must(cmd.StdinPipe())
	window := d.open(cmd)
	window.WaitForLog("Press Enter")
	harness.Must(keyboard.Write([]byte("\n")))
	harness.Contains(t, window.Logs(), "cannot write to /usr/tttd")
	cmd.Wait()
}
