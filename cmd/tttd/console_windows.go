package main

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

// init sets up the classic Windows console.
func init() {
	// Without ANSI escapes, the console prints them as text, which spoils the QR code.
	changeMode(windows.Stdout, windows.ENABLE_PROCESSED_OUTPUT|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING, 0)
	// With Quick Edit, a stray click in the window blocks all output, and so whatever writes a log
	// line.
	if ownsWindow() {
		changeMode(windows.Stdin, windows.ENABLE_EXTENDED_FLAGS, windows.ENABLE_QUICK_EDIT_MODE)
	}
}

// changeMode turns flags of a console on and off. It does nothing if the handle is no console's.
func changeMode(console windows.Handle, on, off uint32) {
	var mode uint32
	if windows.GetConsoleMode(console, &mode) == nil {
		_ = windows.SetConsoleMode(console, mode&^off|on)
	}
}

// ownsWindow reports whether the console was opened for this program alone, as by a double-click,
// and so closes when the program ends.
func ownsWindow() bool {
	var id uint32
	processList := windows.NewLazySystemDLL("kernel32.dll").NewProc("GetConsoleProcessList")
	count, _, _ := processList.Call(uintptr(unsafe.Pointer(&id)), 1)
	return count == 1
}
