package designer

import (
	"net"
	"net/http"
	"regexp"
	"strings"
	"testing"
)

func TestListensOnLoopbackWithATokenOfItsOwn(t *testing.T) {
	a, b := serve(t, nil), serve(t, nil)
	if ip := a.listener.Addr().(*net.TCPAddr).IP; !ip.IsLoopback() {
		t.Errorf("it listens on %v", ip)
	}
	if a.token == b.token || len(a.token) < 26 {
		t.Errorf("the tokens are %s and %s", a.token, b.token)
	}
}

func TestRefusesRequestsThatAreNotFromItsPage(t *testing.T) {
	s := serve(t, nil)
	for name, c := range map[string]struct {
		change func(*http.Request)
		want   int
	}{
		"the page's own":        {func(r *http.Request) { r.Header.Set("Origin", "http://"+r.Host) }, 200},
		"by the name localhost": {func(r *http.Request) { r.Host = "localhost:" + s.port }, 200},
		"no token":              {func(r *http.Request) { r.URL.Path = "/api/file" }, 403},
		"an empty token":        {func(r *http.Request) { r.URL.Path = "//api/file" }, 403},
		"half the token":        {func(r *http.Request) { r.URL.Path = "/" + s.token[:13] + "/api/file" }, 403},
		"a longer token":        {func(r *http.Request) { r.URL.Path = "/" + s.token + "A/api/file" }, 403},
		"another host":          {func(r *http.Request) { r.Host = "other.example:" + s.port }, 403},
		"a host that starts so": {func(r *http.Request) { r.Host = "localhost.example:" + s.port }, 403},
		"another port":          {func(r *http.Request) { r.Host = "localhost:1" }, 403},
		"another origin":        {func(r *http.Request) { r.Header.Set("Origin", "http://other.example") }, 403},
		"another port's origin": {func(r *http.Request) { r.Header.Set("Origin", "http://127.0.0.1:1") }, 403},
		"an opaque origin":      {func(r *http.Request) { r.Header.Set("Origin", "null") }, 403},
	} {
		r := s.request("PUT", "api/file", "text", "path", name)
		c.change(r)
		response, body := s.send(r)
		if written := s.onDisk(name) == "text"; response.StatusCode != c.want || written != (c.want == 200) || strings.Contains(body, s.token) {
			t.Errorf("%s: status %d, written %v: %s", name, response.StatusCode, written, body)
		}
	}
}

func TestATicketLeadsToThePageOnce(t *testing.T) {
	s := serve(t, nil)
	r, err := http.NewRequest("GET", s.Ticket(), nil)
	s.must(err)
	if response, _ := s.send(r); response.Header.Get("Location") != "/"+s.token+"/" {
		t.Errorf("the first use gave %s", response.Status)
	}
	if response, _ := s.send(r); response.StatusCode != http.StatusForbidden {
		t.Errorf("the second use gave %s", response.Status)
	}
}

func TestThePageRunsOnlyItsOwnCode(t *testing.T) {
	s := serve(t, map[string]string{"page.html": "<script>alert(1)</script>"})
	response, html := s.send(s.request("GET", "", ""))
	policy := response.Header.Get("Content-Security-Policy")
	nonce := regexp.MustCompile(`name="style-nonce" content="(\w{20,})"`).FindStringSubmatch(html)
	if nonce == nil || strings.Contains(policy, "unsafe") {
		t.Fatalf("the policy %s is for %s", policy, html)
	}
	s.wantIn(policy, "default-src 'none'", "script-src 'self';", "frame-ancestors 'none'", "'nonce-"+nonce[1]+"'")
	for _, asset := range regexp.MustCompile(`(?:src|href)="([^"]+)"`).FindAllStringSubmatch(html, -1) {
		if response, _ := s.send(s.request("GET", strings.TrimPrefix(asset[1], "./"), "")); response.StatusCode != http.StatusOK {
			t.Errorf("%s: %s", asset[1], response.Status)
		}
	}

	response, body := s.send(s.request("GET", "api/file", "", "path", "page.html"))
	if h := response.Header; h.Get("Content-Type") != "application/json" || h.Get("X-Content-Type-Options") != "nosniff" || strings.Contains(body, "<") {
		t.Errorf("a file of the folder is sent as %v: %s", h, body)
	}
	if response, _ := s.send(s.request("GET", "page.html", "")); response.StatusCode != http.StatusNotFound {
		t.Errorf("a file of the folder is served as a page: %s", response.Status)
	}
}

func TestDescribesTheGrammar(t *testing.T) {
	s := serve(t, nil)
	_, about := s.call("GET", "about", "")
	s.wantIn(about, `"folder":"served"`, `"flow.schema.json":{`, `"sources":["read",`, `"targets":["write",`)
}
