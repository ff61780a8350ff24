// The browser's client takes long to compile, and the other tests give the race detector the server.
//go:build !race

package web

// The page must never lose what its user has typed or played, whatever is slow or fails.

import (
	"fmt"
	"net/url"
	"strings"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// intercept runs a statement of JavaScript at the engine's next move, in place of sending it, in either transport.
func (p page) intercept(statement string) {
	p.Helper()
	p.run(fmt.Sprintf(`const { fetch } = window, { postMessage } = Worker.prototype;
		const divert = (route, go, fail) => {
			if (!route?.endsWith("best")) return go();
			window.fetch = fetch; Worker.prototype.postMessage = postMessage;
			%s
		};
		window.fetch = (...a) => new Promise((done) => divert(String(a[0]), () => done(fetch(...a)), () => done(new Response("", { status: 500 }))));
		Worker.prototype.postMessage = function (m) { divert(m.route, () => postMessage.call(this, m), () => this.onerror({ message: "lost" })) }`, statement))
}

func testFormAndMatch(p page) {
	p.open("?position=3")
	p.click("#winning .move")
	p.click("#solve")
	p.says("#winner", "Amal wins")
	p.holds("position", "3")

	p.open("?game=nim&position=3+4+5&engine=none")
	p.play("1")
	for _, change := range []func(){
		func() { p.click("#solve") },
		func() { p.click("#misere"); p.logs(""); p.click("#misere") },
		func() { p.enter("position", "3  4, 5") },
		func() { p.enter("game", "Nim ") },
		func() { p.enter("game", "nmi"); p.says("#game-error", "nmi") },
		func() { p.enter("game", "nim") },
	} {
		change()
		p.says("#status", "Bimal’s move")
		p.logs("Amal 3 to 1")
		p.until(`!document.querySelector("#undo").disabled && !document.querySelector("#restart").disabled`)
	}
	p.put("engine", "second")
	p.says("#log li", "Amal 3 to 1|Bimal")
}

func testEngineFirst(p page) {
	p.open("?position=1+1+7&engine=first")
	p.put("picker", "nim")
	p.logs("Amal 7 to 0")
	p.click("#misere")
	p.logs("Amal 7 to 1")
	p.holds("position", "1 1 7")
}

func testTypingAhead(p page) {
	p.open("?game=nim&position=3+4")
	p.intercept(`window.reply = go`)
	p.play("2")
	p.meanwhile(`window.reply`)
	p.run(`const e = document.querySelector("#position"); e.focus(); e.select()`)
	p.press("9 8")
	p.run(`reply()`)
	p.logs("Amal 3 to 2|Bimal 4 to 2")
	p.holds("position", "9 8")
	p.until(`document.activeElement.id === "position"`)
}

func testFailedReply(p page) {
	p.open("?game=nim&position=3+4")
	for _, again := range []string{"#turns button", "#solve"} {
		p.intercept(`fail()`)
		p.play("2")
		p.says("#turns button", "Try again")
		p.logs("Amal 3 to 2")
		p.click(again)
		p.logs("Amal 3 to 2|Bimal 4 to 2")
		p.click("#restart")
	}
}

func testRestart(p page) {
	p.open("?position=9+4")
	p.stop()
	p.put("picker", "kayles")
	if p.name == "server" {
		p.says("#searching", "does not answer")
		p.start(shortSearch)
	} else {
		defer p.start(shortSearch)
	}
	p.says("#pattern", "Period 12")
	p.says("#origin", "kayles")
	p.until(`!document.querySelector("#plot").hidden && !document.body.innerText.includes("does not answer")`)
}

func testHistory(p page) {
	p.open("?game=nim&position=3+4&engine=none")
	p.play("2")
	p.logs("Amal 3 to 2")
	p.enter("position", "5 x")
	p.enter("position", "5 6")
	p.put("picker", "kayles")
	p.says("#origin", "5 6 in kayles")
	p.run(`history.back()`)
	p.says("#origin", "5 6 in nim")
	p.run(`history.back()`)
	p.holds("position", "3 4")
	p.logs("Amal 3 to 2")
	p.run(`history.forward()`)
	p.says("#origin", "5 6 in nim")
}

func testUnsolvedText(p page) {
	p.load("")
	p.write("game", "0.07")
	p.write("position", "8")
	p.until(`location.search === "?game=0.07&position=8"`)
	// Only Solve asks the top form's question.
	p.enter("to", "50")
	p.put("engine", "none")
	p.until(`document.querySelector("#plot").alt.endsWith("0 to 50 of towers")`)
	p.says("#origin", "from 3 1 2 in towers")
	p.click("#solve")
	p.until(`document.querySelector("#plot").alt.endsWith("0.07")`)
	p.says("#origin", "from 8 in dawsons-kayles")
}

// stalling is a rule that never ends on a heap above 1e6.
const stalling = "def moves(n):\n    while n > 1000000:\n        pass\n    return [n - 1]\n"

func testSlowWork(p page) {
	p.open("?game=my-rule&position=3#rule=" + url.QueryEscape(stalling))
	p.click("#run")
	p.says("#status", "Your move")
	p.enter("position", "1e7")
	p.meanwhile(`(text => text.includes("Solving…") && !/Your move|Amal wins/.test(text))(document.body.innerText)`)
	p.interrupt("#solving button")
	p.says("#solving", "Stopped")
	p.enter("position", "4")
	p.says("#winner", "Bimal wins")
}

func testPeriods(p page) {
	p.open("")
	for _, game := range get(p, chromedp.Evaluate[[]string](`[...document.querySelectorAll("#picker :enabled")].map(e => e.value)`)) {
		p.put("picker", game)
		p.until(`/^(Period \d|No period shows|The heaps are)/.test(document.querySelector("#pattern").textContent)`)
		p.says("#origin", "in "+game)
	}
	p.stop()
	p.start(0)
	defer func() { p.stop(); p.start(shortSearch); p.load("") }()
	p.load("?game=subtract:fibonacci")
	p.says("#pattern", "where the search met the page’s limit")
}

func testQuickLane(p page) {
	p.open("?position=5")
	p.run(fmt.Sprintf(`window.stopper = new AbortController(); window.sent = window.ended = 0;
		import("./transport.js").then(({ send }) => {
			for (; sent < 4; sent++) send("position", JSON.stringify({ rule: %q, position: "1e" + (7 + sent) }), stopper.signal).catch(() => {}).then(() => ended++);
		})`, stalling))
	defer p.run(`stopper.abort()`)
	p.until(`sent === 4`)
	p.enter("position", "3 1 2")
	p.says("#winner", "Bimal wins")
	p.until(`ended === 0`)
}

func testOtherHeap(p page) {
	p.open("?game=nim&position=3+4+5&engine=none")
	p.play("5 to 1")
	p.logs("Amal 5 to 1")
	p.says(".height", "3|4|1")
}

func testSmallScreen(p page) {
	const onScreen = `(({ top, bottom, height }) => height > 0 && top >= 0 && bottom <= innerHeight)(document.querySelector(%q).getBoundingClientRect())`
	get(p, chromedp.EmulateViewport(360, 420))
	p.open("?game=nim")
	p.write("position", "3 4x")
	p.run(`scrollTo(0, 350)`)
	p.click("#solve")
	p.until(fmt.Sprintf(onScreen, "#position-error"))
	p.until(`!/line|column|nimber/.test(document.querySelector("#position-error").textContent)`)
	p.enter("position", "1,000,000 1_000_001 1_000_003")
	p.says("#verdict", "Amal wins")
	p.until(fmt.Sprintf(onScreen, "#verdict"))
	p.says(".height", "1_000_000|1_000_001")
	p.run(`document.querySelector("#winning .move").focus()`)
	p.press(kb.ArrowRight)
	p.until(`document.activeElement === document.querySelector("#winning").children[1]`)
	p.write("position", "3 3")
	p.until(`!document.querySelector("#verdict").offsetParent`)
	// The line is about the position in the form, whatever has been played since.
	p.enter("position", "1 3")
	p.play("3 to 0")
	p.says("#winner", "Bimal wins")
	p.says("#verdict", "Amal wins")

	p.enter("position", "2^64-1 5")
	p.says("#values tfoot", "XOR")
	p.until(`document.querySelector("#values tfoot .value").getBoundingClientRect().right <= innerWidth`)
	p.enter("to", "ten")
	p.says("#to-error", "ten")
	p.until(`document.querySelector("#to-error").offsetWidth > innerWidth * 3 / 4`)
	p.screenshot("phone-huge")
	p.enter("to", "100")

	p.enter("position", "3")
	p.click("#misere")
	p.until(`document.querySelector("#plot").complete`)
	// The page may not read its own picture, but it may see what one is made of.
	p.run(
		`const make = Blob; window.Blob = function (parts, options) { window.picture = parts[0]; return new make(parts, options) }`,
	)
	p.enter("to", "1,000")
	p.until(`picture.includes("value above 0") && !picture.includes("winning")`)
}

func testMovesDuringAnEdit(p page) {
	for _, edit := range []func(){
		func() { p.write("position", "9 9") },
		func() { p.enter("position", "9 x"); p.says("#position-error", "x") },
	} {
		p.open("?game=nim&position=3+4&engine=none")
		edit()
		p.play("2")
		p.logs("Amal 3 to 2")
		p.reload()
		p.logs("Amal 3 to 2")
		p.until(`document.querySelector("#position").value.startsWith("9 ")`)
		p.play("1")
		p.enter("position", "7")
		p.logs("")
		p.run(`history.back()`)
		p.holds("position", "3 4")
		p.logs("Amal 3 to 2|Bimal 2 to 1")
	}
}

func testMisereMatch(p page) {
	const ending = "Bimal has no move. In misère play the last move loses, so Bimal wins."
	p.open("?game=nim&position=2&misere=1")
	p.play("0")
	p.says("#status", ending)
	p.click("#misere")
	p.logs("")
	p.says("#status", "Your move")
	p.run(`history.back()`)
	p.says("#status", ending)
	p.logs("Amal 2 to 0")
}

func testWalkThroughGames(p page) {
	p.open("")
	p.write("position", "9 4 7")
	p.focus("picker")
	// The first game to solve a typed text settles what its heaps are, and staircase would take these for a row.
	p.press(kb.ArrowDown)
	p.says("#origin", "from 9 4 7 in shrink")
	games := get(p, chromedp.Evaluate[int](`document.querySelector("#picker").length`))
	p.press(strings.Repeat(kb.ArrowDown, games))
	p.until("true")
	p.press(strings.Repeat(kb.ArrowUp, games))
	p.put("picker", "nim")
	p.says("#origin", "from 9 4 7 in nim")
	p.put("picker", "wythoff")
	p.enter("position", "(8,13)")
	p.put("picker", "kayles")
	p.says("#origin", "from 9 4 7 in kayles")
	p.put("picker", "wythoff")
	p.holds("position", "(8,13)")

	p.write("position", "5 6 1")
	p.put("picker", "staircase")
	p.says("#origin", "from 5 6 1 in staircase")
	p.put("picker", "nim")
	p.says("#origin", "from 9 4 7 in nim")
	p.put("picker", "staircase")
	p.holds("position", "5 6 1")
}

func testStopEndsAll(p page) {
	p.open("?game=my-rule&position=3#rule=" + url.QueryEscape("def moves(n):\n    while True:\n        pass\n"))
	p.click("#run")
	p.meanwhile(`document.querySelectorAll('[data-state="slow"]').length === 3`)
	p.interrupt("#plotting button")
	for _, line := range []string{"#solving", "#searching", "#plotting"} {
		p.says(line, "Stopped")
	}
}
