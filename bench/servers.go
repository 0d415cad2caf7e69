package main

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"tttd/internal/bots/load"
	"tttd/protocol"
)

// A contender is a server to measure.
type contender struct {
	name    string
	command func(port, dataDir string) []string
	target  func(url string) load.Target
	// rate is the moves a second that the server is given in the trial of steady load.
	rate int
	// cores lists the server's cores, in taskset's syntax. The default is core 0, which the load
	// generator keeps off.
	cores string
}

// node returns a contender's command that runs a script of bench/peers in Node.
func node(script string, args ...string) func(port, _ string) []string {
	return func(port, _ string) []string { return append([]string{"node", "bench/peers/" + script, port}, args...) }
}

const ourBuild = ".tools/tttd"

var hostToken = protocol.NewToken()

func tttdBuild(binary string) contender {
	command := func(port, dataDir string) []string {
		return []string{binary, "--addr", "127.0.0.1:" + port, "--data", dataDir, "--no-rate-limits", "--log-level", "warn", "--host-token", hostToken}
	}
	return contender{"tttd", command, func(url string) load.Target { return load.TTTD(url) }, 2000, ""}
}

var contenders = []contender{
	tttdBuild(ourBuild),
	{"Colyseus, storing", func(port, dataDir string) []string {
		return []string{"node", "bench/peers/colyseus_storing.js", port, dataDir}
	}, storingColyseusAt, 2000, ""},
	{"Colyseus, tuned", node("colyseus.js", "tuned"), colyseusAt, 2000, ""},
	{"Colyseus, default", node("colyseus.js", "default"), colyseusAt, 2000, ""},
	{"boardgame.io", node("boardgame.js"), func(url string) load.Target { return boardgameIO(url) }, 1000, ""},
	{"TCP relay", func(port, _ string) []string { return []string{os.Args[0], "-relay", "127.0.0.1:" + port} },
		func(url string) load.Target { return relay(url) }, 2000, ""},
}

// running is a contender that has been started, with its process and its data directory.
type running struct {
	contender
	load.Target
	url, dataDir string
	process      *exec.Cmd
}

// start runs the server on a free port, with an empty data directory. The caller must call stop.
func (c contender) start() (*running, error) {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	addr := free.Addr().String()
	// The data is kept out of the system's temporary directory, which may be in memory, where fsync
	// is free.
	dataDir, err := os.MkdirTemp(".tools", "bench-data-")
	err = errors.Join(err, free.Close())
	if err != nil {
		return nil, err
	}
	r := &running{contender: c, Target: c.target("http://" + addr), url: "http://" + addr, dataDir: dataDir}
	if err := r.launch(); err != nil {
		r.stop()
		return nil, err
	}
	return r, nil
}

// launch starts the server's process, and waits until it accepts connections.
func (r *running) launch() error {
	addr := strings.TrimPrefix(r.url, "http://")
	_, port, _ := net.SplitHostPort(addr)
	r.process = exec.Command("taskset", append([]string{"-c", cmp.Or(r.cores, "0")}, r.command(port, r.dataDir)...)...)
	r.process.Env, r.process.Stderr = append(os.Environ(), "NODE_ENV=production"), os.Stderr
	if err := r.process.Start(); err != nil {
		return err
	}
	for range 200 {
		time.Sleep(50 * time.Millisecond)
		if conn, err := net.Dial("tcp", addr); err == nil {
			return conn.Close()
		}
	}
	return fmt.Errorf("%s did not start", r.name)
}

// end sends the server a signal, and waits for it to exit. Its data stays.
func (r *running) end(signal os.Signal) {
	if r.process.Process != nil {
		_ = r.process.Process.Signal(signal)
		_ = r.process.Wait()
	}
}

// stop kills the server, and deletes its data.
func (r *running) stop() {
	r.end(os.Kill)
	_ = os.RemoveAll(r.dataDir)
}

// cpu returns the CPU time that the server's threads have used, including time in the kernel.
func (r *running) cpu() (total time.Duration) {
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", r.process.Process.Pid))
	for _, thread := range threads {
		stats, _ := os.ReadFile(thread)
		onCPU, _, _ := strings.Cut(string(stats), " ")
		ns, _ := strconv.ParseInt(onCPU, 10, 64)
		total += time.Duration(ns)
	}
	return total
}

func (r *running) residentKiB() float64 { return r.procNumber("status", "VmRSS") }

// settleTime is how long a new server is given before its memory is read. It accepts connections
// before it has finished starting, and then takes a moment to return the garbage of its start.
const settleTime = 3 * time.Second

func (r *running) writtenBytes() float64 { return r.procNumber("io", "write_bytes") }

// procNumber returns a number from one of the server's files in /proc. The field must be there, and
// not on the first line.
func (r *running) procNumber(file, field string) float64 {
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/%s", r.process.Process.Pid, file))
	_, rest, _ := strings.Cut(string(text), "\n"+field+":")
	number, _ := strconv.ParseFloat(strings.Fields(rest)[0], 64)
	return number
}
