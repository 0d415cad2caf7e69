// Package picture draws a board as a PNG image, for link previews and for sharing.
package picture

import (
	"image/png"
	"io"

	"github.com/fogleman/gg"

	"tttd/engine"
)

// Side is a picture's width and height in pixels.
const Side = 720

const margin, rim = 40, 14

// The colours are those of the pages' light theme.
const paper, ink, tile, sun, wood, ruling = "#f8f2e6", "#221d3b", "#fffaf0", "#ffcb47", "#edc98a", "#7d6234"

var colourOf, tintOf = map[byte]string{'O': "#c9341f", 'X': "#06747c"}, map[byte]string{'O': "#ffe6de", 'X': "#d8f4f0", '-': "#ddd6cd"}

// A canvas is a drawing context whose unit is one cell, with its origin at the board's top left
// corner.
type canvas struct {
	*gg.Context
	width, height int
	unit          float64
}

// PNG draws a position, and writes the image to w.
func PNG(w io.Writer, p engine.Position) error {
	rules := p.Rules()
	c := canvas{gg.NewContext(Side, Side), rules.Width, rules.Height, float64(Side-2*(margin+rim)) / float64(max(rules.Width, rules.Height))}
	c.SetHexColor(paper)
	c.Clear()
	c.Translate((Side-c.unit*float64(c.width))/2, (Side-c.unit*float64(c.height))/2)
	c.Scale(c.unit, c.unit)
	if max(c.width, c.height) > 9 {
		c.stones(p.Board(), rules.First.String()[0])
	} else {
		c.tiles(p.Board(), p.SmallBoards())
	}
	if outcome, _ := p.Outcome(); len(outcome.Line) > 0 {
		c.MoveTo(c.centre(outcome.Line[0]))
		c.LineTo(c.centre(outcome.Line[len(outcome.Line)-1]))
		c.SetHexColor(ink)
		c.SetLineWidth(min(22, c.unit*0.36))
		c.StrokePreserve()
		c.stroke(sun, min(12/c.unit, 0.18))
	}
	return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w, c.Image())
}

func (c canvas) centre(cell int) (x, y float64) {
	return float64(cell%c.width) + 0.5, float64(cell/c.width) + 0.5
}

func (c canvas) fill(colour string) {
	c.SetHexColor(colour)
	c.Fill()
}

func (c canvas) stroke(colour string, width float64) {
	c.SetHexColor(colour)
	c.SetLineWidth(width * c.unit)
	c.Stroke()
}

func (c canvas) tray(colour string) {
	edge := rim / c.unit
	c.DrawRoundedRectangle(-edge, -edge, float64(c.width)+2*edge, float64(c.height)+2*edge, 2.5*edge)
	c.fill(colour)
}

func (c canvas) tiles(board, smallBoards string) {
	c.tray(ink)
	for cell := range len(board) {
		x, y := c.centre(cell)
		if smallBoards != "" { // a cell leans towards the middle of its small board
			x, y = x+0.08*float64(1-cell%3), y+0.08*float64(1-cell/9%3)
		}
		c.square(x, y, 0.87, tile)
		c.mark(board[cell], x, y, 1)
	}
	for index, state := range []byte(smallBoards) {
		if x, y := float64(index%3*3)+1.5, float64(index/3*3)+1.5; state != '.' {
			c.square(x, y, 2.75, tintOf[state])
			c.mark(state, x, y, 3)
		}
	}
}

func (c canvas) square(x, y, side float64, colour string) {
	c.DrawRoundedRectangle(x-side/2, y-side/2, side, side, 0.13)
	c.fill(colour)
}

func (c canvas) mark(mark byte, x, y, size float64) {
	switch reach := 0.21 * size; mark {
	case 'O':
		c.DrawCircle(x, y, 0.24*size)
	case 'X':
		c.DrawLine(x-reach, y-reach, x+reach, y+reach)
		c.DrawLine(x+reach, y-reach, x-reach, y+reach)
	default:
		return
	}
	c.stroke(colourOf[mark], 0.12*size)
}

// stones draws a ruled board, on which the side that has opened is black.
func (c canvas) stones(board string, black byte) {
	c.tray(wood)
	for column := range c.width {
		c.DrawLine(float64(column)+0.5, 0.5, float64(column)+0.5, float64(c.height)-0.5)
	}
	for row := range c.height {
		c.DrawLine(0.5, float64(row)+0.5, float64(c.width)-0.5, float64(row)+0.5)
	}
	c.stroke(ruling, 0.04)
	for cell, mark := range []byte(board) {
		x, y := c.centre(cell)
		if mark != '.' {
			c.DrawCircle(x, y, 0.46)
			c.fill(ink)
		}
		if mark != '.' && mark != black {
			c.DrawCircle(x, y, 0.43)
			c.fill(tile)
		}
	}
}
