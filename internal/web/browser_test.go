// The browser's client takes long to compile, and the other tests give the race detector the server.
//go:build !race

package web

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

var screenshots = flag.String("screenshots", "", "save pictures of the page in this folder")

// A page is a tab of the browser, with the test that drives it.
type page struct {
	*testing.T
	tab context.Context
	url string
}

func startBrowser(t *testing.T) context.Context {
	if testing.Short() {
		t.Skip("the page is not tested: -short starts no browser")
	}
	var path string
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if found, err := exec.LookPath(name); err == nil && path == "" {
			path = found
		}
	}
	if path == "" {
		t.Skip("the page is not tested: no chromium or google-chrome is on the PATH")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.WSURLReadTimeout(patience), chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		// The browser looks up no name: it talks to the test's server alone.
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	allocator, stopBrowser := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), options...)
	t.Cleanup(stopBrowser)
	tab, closeTab := chromedp.NewContext(allocator)
	t.Cleanup(closeTab)
	if err := chromedp.Do(tab); err != nil {
		t.Fatal(err)
	}
	return tab
}

func get[T any](p page, action chromedp.Action[T]) T {
	p.Helper()
	ctx, cancel := context.WithTimeout(p.tab, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		p.fail(err)
	}
	return result
}

func (p page) fail(err error) {
	p.Helper()
	ctx, cancel := context.WithTimeout(p.tab, patience)
	defer cancel()
	text, _ := chromedp.Run(ctx, chromedp.Evaluate[string]("document.body.innerText"))
	p.Fatalf("%v; the page says:\n%s", err, text)
}

// until waits for a JavaScript condition, and for the page to have no request open.
// It asks afresh each time, and so outlasts a document that is still being replaced.
func (p page) until(condition string) {
	p.Helper()
	ctx, cancel := context.WithTimeout(p.tab, patience)
	defer cancel()
	check := chromedp.Evaluate[bool](fmt.Sprintf(`!document.querySelector('[aria-busy="true"]') && Boolean(%s)`, condition))
	for {
		holds, err := chromedp.Run(ctx, check)
		if holds {
			return
		}
		if ctx.Err() != nil {
			p.fail(fmt.Errorf("waiting for %s: %w", condition, err))
		}
		time.Sleep(25 * time.Millisecond)
	}
}

// says waits until the elements that match the selector, joined by |, contain the text.
func (p page) says(selector, text string) {
	p.Helper()
	p.until(fmt.Sprintf(`[...document.querySelectorAll(%q)].map(e => e.textContent).join("|").includes(%q)`, selector, text))
}

func (p page) open(query string) {
	p.Helper()
	get(p, chromedp.Evaluate[bool](`window.left = true`))
	get(p, chromedp.Navigate(p.url+query))
	p.until(`!window.left && document.querySelector("#picker option")`)
}

// reopen follows the link in the address bar.
func (p page) reopen() {
	p.Helper()
	p.open(get(p, chromedp.Evaluate[string](`location.search`)))
}

// click uses the mouse, once the page is at rest and the element lies under it.
func (p page) click(selector string) {
	p.Helper()
	p.until(fmt.Sprintf(`(e => {
		e.scrollIntoView({ block: "center", behavior: "instant" });
		const { x, y, width, height } = e.getBoundingClientRect();
		window.target = [x + width / 2, y + height / 2];
		return !e.disabled && e.contains(document.elementFromPoint(...target));
	})(document.querySelector(%q))`, selector))
	target := get(p, chromedp.Evaluate[[2]float64](`target`))
	get(p, chromedp.MouseClickXY(target[0], target[1]))
}

func (p page) focus(id string) {
	p.Helper()
	p.until(fmt.Sprintf(`(e => (e.focus(), document.activeElement === e))(document.getElementById(%q))`, id))
}

func (p page) press(keys string) { p.Helper(); get(p, chromedp.KeyEvent(keys)) }

// enter replaces a field's text by typing, and presses Enter.
func (p page) enter(id, text string) {
	p.Helper()
	p.focus(id)
	get(p, chromedp.Evaluate[string](`document.activeElement.value = ""`))
	p.press(text + kb.Enter)
}

func (p page) emulate(width int64, scheme string) {
	p.Helper()
	get(p, chromedp.EmulateViewport(width, 800))
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}, {Name: "prefers-reduced-motion", Value: "reduce"}}
	if _, err := chromedp.Call(p.tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features}); err != nil {
		p.Fatal(err)
	}
}

func (p page) screenshot(name string) {
	p.Helper()
	if *screenshots == "" {
		return
	}
	p.until(`document.querySelector("#plot").complete`)
	if err := os.WriteFile(filepath.Join(*screenshots, name+".png"), get(p, chromedp.FullScreenshot(100)), 0o644); err != nil {
		p.Fatal(err)
	}
}

func TestPage(t *testing.T) {
	url := startServer(t)
	tab := startBrowser(t)
	for _, test := range []struct {
		name string
		run  func(page)
	}{
		{"opening", testOpening}, {"whole game", testWholeGame}, {"keyboard", testKeyboard}, {"turns", testTurns},
		{"digits and links", testDigitsAndLinks}, {"errors", testErrors}, {"exploring", testExploring}, {"dark phone", testDarkPhone},
	} {
		t.Run(test.name, func(t *testing.T) {
			p := page{t, tab, url}
			p.emulate(1100, "light")
			test.run(p)
		})
	}
}

func testOpening(p page) {
	p.open("")
	p.says(".tower", "3|1|2")
	p.says("#winner", "Bimal wins")
	p.says("#values tr", "3101|1000|2101|XOR000")
	p.until(`(([a, b, c]) => a > c && c > b && b > 0)([...document.querySelectorAll(".bricks")].map(e => e.offsetHeight))`)
	p.until(`document.querySelector("#plot").naturalWidth > 0`)
	p.until(`performance.getEntriesByType("resource").every(r => new URL(r.name).origin === location.origin)`)
	p.screenshot("opening")
}

func testWholeGame(p page) {
	p.open("")
	p.click(".tower")
	p.says("#options .move", "3 to 3x1")
	p.click("#options .move")
	p.says("#status", "Amal has no move. Bimal wins.")
	p.says("#log li", "Amal 3 to 3x1|Bimal 2 to 2x1")
	p.screenshot("lost")
	p.click("#undo")
	p.says(".tower", "3|1|2")

	// Following the hints wins a won position.
	p.enter("position", "12 7 30 9")
	p.says("#winner", "Amal wins")
	p.until(`document.querySelector("#position").value === "12 7 30 9"`)
	for moves := 1; !get(p, chromedp.Evaluate[bool](`document.querySelector("#hint").disabled`)); moves += 2 {
		p.click("#hint")
		p.says("#advice", "this move wins")
		p.click("#advice .move")
		p.until(fmt.Sprintf(`document.querySelectorAll("#log li").length >= %d`, moves))
	}
	p.says("#status", "Bimal has no move. Amal wins.")
	p.click("#restart")
	p.says(".tower", "12|7|30|9")
}

func testKeyboard(p page) {
	p.open("?position=5+12&engine=none")
	p.focus("hint")
	p.press(kb.Tab + kb.ArrowRight + kb.Enter)
	p.until(`document.activeElement.textContent.startsWith("12 to")`)
	p.press(kb.Escape)
	p.until(`document.activeElement.textContent === "12" && document.querySelector("#chooser").hidden`)
	p.press(kb.Enter)
	p.says("#chooser-title", "12")
	p.enter("move", "5x2")
	p.says("#move-error", "12 to 5x2 is not a move")
	p.enter("move", "3x4")
	p.says(".tower", "5|4|4|4")
	p.says("#status", "Bimal’s move")
	p.until(`document.activeElement.matches(".tower")`)
	p.press(kb.Enter)
	p.until(`document.activeElement.textContent === "5 to 5x1"`)
	p.press(kb.Enter)
	p.says("#log li", "Amal 12 to 3x4|Bimal 5 to 5x1")
}

func testTurns(p page) {
	p.open("?game=nim&position=1+2&engine=first")
	p.says("#log li", "Amal 2 to 1")
	p.until(`document.querySelector("#undo").disabled`)
	// The link of a match under way knows whose turn it is.
	p.reopen()
	p.says("#status", "Your move, Bimal")
	p.says("#winner", "Amal wins")

	p.open("?game=nim&position=1&misere=1")
	p.says("#winner", "Bimal wins")
	p.click(".tower")
	p.says("#options .move", "1 to 0")
	p.click("#options .move")
	p.says("#status", "Bimal has no move. Bimal wins.")
}

func testDigitsAndLinks(p page) {
	p.open("")
	p.enter("position", "2^64-1 9007199254740993@nim 1000000x12")
	p.says(".height", "18,446,744,073,709,551,615|9,007,199,254,740,993@nim|12")
	p.says("#values tfoot .value", "9,007,199,254,740,998")
	p.screenshot("huge")
	p.reopen()
	p.says(".height", "18,446,744,073,709,551,615|")
	p.click(".tower")
	p.says("#chooser-title", "48 of 127")
	p.enter("move", "3x6148914691236517205")
	p.says("#log li", "Amal 18_446_744_073_709_551_615 to 3x6_148_914_691_236_517_205|Bimal")
}

func testErrors(p page) {
	const markup = "<b>1</b>"
	p.open("")
	p.enter("position", "3 "+markup)
	p.says("#position-error", "<b>")
	p.until(`document.querySelector("#position").ariaInvalid === "true" && !document.querySelector("#position-error b")`)
	// Several lines may be a judge's file, and are not run together.
	p.open("?position=2%0A3+4")
	p.says("#position-error", "one position on one line")
	p.until(`document.querySelector("#position").value === "2\n3 4"`)
	p.enter("game", markup)
	p.says("#game-error", markup)
	p.screenshot("error")
	p.enter("game", "0.77")
	p.enter("position", "7")
	p.says("#winner", "Amal wins")
	p.until(`[...document.querySelectorAll(".error")].every(e => e.textContent === "")`)
	p.enter("to", "ten")
	p.says("#to-error", "ten")
}

func testExploring(p page) {
	p.open("?position=9+4+7+11")
	p.focus("picker")
	p.press("k")
	p.says("#proof", "proved")
	p.says("#pattern", "Period 12 from heap 71")
	p.enter("to", "200")
	p.until(`document.querySelector("#plot").alt.endsWith("0 to 200 of kayles")`)
	p.click(".tower")
	p.says("#chooser-title", "9")
	p.screenshot("page")
	p.click("#stripes")
	p.until(`location.search.includes("period=12") && document.querySelector("#plot").naturalWidth > 0`)
}

func testDarkPhone(p page) {
	p.emulate(360, "dark")
	p.open("?game=kayles&position=12+7+1e18+3x5")
	p.click(".tower")
	p.says("#options .move", "12 to 11")
	p.until(`document.documentElement.scrollWidth <= 360 && document.querySelector("#plot").naturalWidth < 360`)
	p.until(`getComputedStyle(document.body).backgroundColor.match(/\d+/g).every(part => part < 64)`)
	p.screenshot("phone")
	p.emulate(1100, "dark")
	p.until(`document.querySelector("#plot").naturalWidth > 900`)
	p.screenshot("dark")
}
