// The browser's client takes long to compile, and the other tests give the race detector the server.
//go:build !race

package web

// This file drives a browser as a user would.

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
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

var (
	screenshots = flag.String("screenshots", "", "save pictures of the page in this folder")
	onSite      = flag.Bool("site", false, "test the static site, which takes long to build, in place of the server")
	wait        = flag.Duration("wait", patience, "how long the page may take to do what a test expects")
)

// A page is a tab of the browser, with the test that drives it.
type page struct {
	*testing.T
	tab context.Context
	*host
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
	options := append(
		chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path),
		chromedp.DisableGPU,
		chromedp.WSURLReadTimeout(patience),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		// The browser looks up no name: it talks to the test's server alone.
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
	)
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

func (p page) run(script string) {
	p.Helper()
	get(p, chromedp.Evaluate[bool]("{"+script+"}; true"))
}

// until waits for a JavaScript condition, and for the page to have no request open.
func (p page) until(condition string) {
	p.Helper()
	p.meanwhile(fmt.Sprintf(`!document.querySelector('[aria-busy="true"]') && (%s)`, condition))
}

// meanwhile waits for a condition alone. It asks afresh each time, and so outlasts a document that is still being replaced.
func (p page) meanwhile(condition string) {
	p.Helper()
	ctx, cancel := context.WithTimeout(p.tab, *wait)
	defer cancel()
	check := chromedp.Evaluate[bool](fmt.Sprintf(`Boolean(%s)`, condition))
	for {
		holds, err := chromedp.Run(ctx, check)
		if holds {
			return
		}
		if ctx.Err() != nil {
			p.fail(fmt.Errorf("waiting for %s: %w", condition, err))
		}
		time.Sleep(10 * time.Millisecond)
	}
}

// says waits until the elements that match the selector, joined by |, contain the text.
func (p page) says(selector, text string) {
	p.Helper()
	const joined = `[...document.querySelectorAll(%q)].map(e => e.textContent).join("|")`
	p.until(fmt.Sprintf(joined+`.includes(%q)`, selector, text))
}

// open goes to a link within the page that is loaded, since loading the WebAssembly is most of a test's time.
func (p page) open(query string) {
	p.Helper()
	if !get(p, chromedp.Evaluate[bool](fmt.Sprintf(`location.href.startsWith(%q)`, p.url()))) {
		p.load(query)
		return
	}
	p.run(fmt.Sprintf(`history.pushState(null, "", %q); dispatchEvent(new PopStateEvent("popstate"))`, p.url()+query))
	p.until("true")
}

// load opens a link in a new document.
func (p page) load(query string) {
	p.Helper()
	// A step without state keeps the browser from taking the same address for a reload.
	p.run(`window.left = true; if (location.host) history.replaceState(null, "", "?left")
		// A late reply would put the address back, and the link would then only jump to its fragment.
		history.replaceState = history.pushState = () => {}`)
	get(p, chromedp.Navigate(p.url()+query))
	p.until(`!window.left && document.querySelector("#picker option")`)
}

// reopen follows the link in the address bar.
func (p page) reopen() {
	p.Helper()
	p.load(get(p, chromedp.Evaluate[string](`location.search + location.hash`)))
}

// click uses the mouse, once the page is at rest and the element lies under it.
func (p page) click(selector string) {
	p.Helper()
	p.until("true")
	p.interrupt(selector)
}

// interrupt is click without the wait for rest.
func (p page) interrupt(selector string) {
	p.Helper()
	p.meanwhile(fmt.Sprintf(`(e => {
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
func (p page) enter(id, text string) { p.Helper(); p.write(id, text+kb.Enter) }

// put changes a control at a stroke, as a paste or a menu does.
func (p page) put(id, value string) {
	p.Helper()
	p.until("true")
	p.run(fmt.Sprintf(`const e = document.getElementById(%q);
		e.value = %q;
		for (const type of ["input", "change"]) e.dispatchEvent(new Event(type, { bubbles: true }))`, id, value))
}

// holds waits until a field has just this text.
func (p page) holds(id, text string) {
	p.Helper()
	p.until(fmt.Sprintf(`document.getElementById(%q).value === %q`, id, text))
}

// pickExample chooses the entry of the examples that has this label.
func (p page) pickExample(label string) {
	p.Helper()
	script := fmt.Sprintf(`[...document.querySelector("#examples").options].find(o => o.text === %q).value`, label)
	p.put("examples", get(p, chromedp.Evaluate[string](script)))
}

// reload loads the same step of the history anew.
func (p page) reload() {
	p.Helper()
	p.run(`window.left = true; location.reload()`)
	p.until(`!window.left && document.querySelector("#picker option")`)
}

// pressAlone sends a key without the character that press sends even after the page has taken the key.
func (p page) pressAlone(key string) {
	p.Helper()
	for _, event := range kb.Encode([]rune(key)[0]) {
		if event.Type == kb.KeyChar {
			continue
		}
		if _, err := chromedp.Call(p.tab, input.DispatchKeyEvent, *event); err != nil {
			p.Fatal(err)
		}
	}
}

// control presses a key together with Ctrl.
func (p page) control(key string) {
	p.Helper()
	get(p, chromedp.KeyEvent(key, chromedp.KeyModifiers(kb.ModifierCtrl)))
}

// logs waits until the moves so far are just these.
func (p page) logs(moves string) {
	p.Helper()
	p.until(fmt.Sprintf(`[...document.querySelectorAll("#log li")].map(e => e.textContent).join("|") === %q`, moves))
}

// play types a move on the first tower that has one.
func (p page) play(move string) {
	p.Helper()
	p.click(".tower:enabled")
	p.enter("move", move)
}

func (p page) write(id, text string) {
	p.Helper()
	p.focus(id)
	get(p, chromedp.Evaluate[string](`document.activeElement.value = ""`))
	p.press(text)
}

func (p page) emulate(width int64, scheme string) {
	p.Helper()
	get(p, chromedp.EmulateViewport(width, 800))
	features := []*emulation.MediaFeature{
		{Name: "prefers-color-scheme", Value: scheme},
		{Name: "prefers-reduced-motion", Value: "reduce"},
	}
	media := emulation.SetEmulatedMediaParams{Features: features}
	if _, err := chromedp.Call(p.tab, emulation.SetEmulatedMedia, media); err != nil {
		p.Fatal(err)
	}
}

func (p page) screenshot(name string) {
	p.Helper()
	if *screenshots == "" {
		return
	}
	p.until(`document.querySelector("#plot").complete`)
	path := filepath.Join(*screenshots, p.name+"-"+name+".png")
	if err := os.WriteFile(path, get(p, chromedp.FullScreenshot(100)), 0o644); err != nil {
		p.Fatal(err)
	}
}
