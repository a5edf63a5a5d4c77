package kettle

import (
	"cmp"
	"math/big"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/kettle/xmltree"
)

// connection is a database as Kettle or Hop describes it. Any part may hold variables.
type connection struct {
	product, access                      string
	host, port, database, user, password string
	attributes                           map[string]string
	// url is the flow's value for it.
	url Raw
}

// standInURL lets a flow be checked with no database. Nothing opens it.
const standInURL = "sqlite:unopened.db"

// connection returns the step's connection, which the flow has as a parameter of the same name.
func (s *site) connection() *connection {
	name := s.Text("connection")
	if value, unset := s.resolve(name); unset == "" && value != "" {
		name = s.now(name)
	} else if name != "" {
		s.standIns[unset] = standInURL
		return &connection{url: s.expand(name)}
	}
	if name == "" {
		s.refuse("a step with no connection", "it names no connection")
		return &connection{}
	}
	c := s.findConnection(name)
	isJNDI := strings.EqualFold(c.access, "JNDI") && c.database != "" && !hasVariable(c.database)
	key := name
	if _, given := s.options.Given[name]; isJNDI && !given {
		key = c.database
	}
	key = strings.NewReplacer("{", "(", "}", ")", ":", "_", "=", "_").Replace(key)
	if s.usesVariable(key) {
		key += " URL"
	}
	// A job hands its parameters down, so one that a flow defines differently needs another name here.
	if _, given := s.options.Given[key]; !given && slices.ContainsFunc(s.children, func(child *file) bool { return c.differsIn(child, name) }) {
		key += " in " + s.stem
	}
	p := s.params.find(key)
	c.url = Raw("${" + key + "}")
	if sql := c.attributes["SQL_CONNECT"]; strings.TrimSpace(sql) != "" && s.isJob {
		s.refuse("SQL that runs on connecting", "the connection %s has SQL to run on connecting, which is not supported here", diag.Quote(name))
	} else if strings.TrimSpace(sql) != "" && !p.isConnection {
		// The steps then all work in the run's one transaction.
		s.preludes = append(s.preludes, M("database", c.url, "query", s.sql(sql, true), "once", true))
	}
	if p.isConnection {
		return c
	}
	p.isConnection, s.standIns[key] = true, standInURL
	if !s.defines(key) {
		p.description = "The URL of the connection " + diag.Quote(name) + ": postgres://, mysql:// or sqlite:"
		if p.built = s.defaultURL(c, key); p.built == Null && c.product != "" {
			p.description += ". It was " + cmp.Or(map[bool]string{true: "a JNDI name"}[isJNDI], c.product) + "."
		}
	}
	s.need(key, required)
	return c
}

// differsIn reports whether another file has a connection of the name that leads elsewhere.
func (c *connection) differsIn(other *file, name string) bool {
	theirs := other.site(nil).findConnection(name)
	place := func(c *connection) [5]string { return [5]string{c.product, c.host, c.port, c.database, c.user} }
	return theirs.product != "" && c.product != "" && place(theirs) != place(c)
}

// usesVariable reports whether the file has a variable of that name, which a connection then can't take.
func (f *file) usesVariable(name string) bool {
	return f.params.find(name).declared || strings.Contains(f.root.At.Source.Text, "${"+name+"}")
}

func (s *site) findConnection(name string) *connection {
	if s.hop {
		if c := s.hopConnection(name); c != nil {
			return c
		}
	}
	// A shared connection overrides the copy in the file.
	var all []*xmltree.Element
	paths := s.around.kettleFiles("shared.xml")
	if shared, unset := s.resolve(localPath(s.root.Text("info/shared_objects_file|shared_objects_file"))); shared != "" && unset == "" {
		paths = existing(s.around.beside(shared))
	}
	for _, path := range paths {
		all = append(all, s.readBeside(path).All("connection")...)
	}
	all = append(all, s.root.All("connection")...)
	if filepath.IsLocal(name) {
		for _, path := range s.around.kettleFiles(name + ".kdb") {
			all = append(all, s.readBeside(path))
		}
	}
	for _, e := range all {
		if strings.EqualFold(e.Text("name"), name) {
			c := &connection{
				product: e.Text("type"), access: e.Text("access"), host: e.Text("server"), port: e.Text("port"),
				database: e.Text("database"), user: e.Text("username"), password: e.Text("password"), attributes: map[string]string{},
			}
			for _, attribute := range e.All("attributes/attribute") {
				c.attributes[attribute.Text("code")] = attribute.Text("attribute")
			}
			return c
		}
	}
	return &connection{}
}

func (s *site) readBeside(path string) *xmltree.Element {
	root, err := xmltree.Read(path)
	if err != nil {
		s.refuse("a damaged file of connections", "%v", err)
	}
	return root
}

func (s *site) hopConnection(name string) *connection {
	var metadata struct {
		RDBMS map[string]struct {
			DatabaseName, Hostname, Port, Username, Password, ManualURL string
			Attributes                                                  map[string]string
		}
	}
	if s.around.metadata == "" || !filepath.IsLocal(name) {
		return nil
	}
	if _, err := readJSON(filepath.Join(s.around.metadata, "rdbms", name+".json"), &metadata); err != nil {
		s.refuse("a damaged file of connections", "%v", err)
	}
	for product, d := range metadata.RDBMS {
		c := &connection{product: product, host: d.Hostname, port: d.Port, database: d.DatabaseName, user: d.Username, password: d.Password, attributes: d.Attributes}
		if d.ManualURL != "" {
			c.attributes = map[string]string{"CUSTOM_URL": d.ManualURL, "SQL_CONNECT": d.Attributes["SQL_CONNECT"]}
		}
		return c
	}
	return nil
}

// scheme returns that of the connection's URL, or "" if rowsmith can't reach it. A JDBC URL gives its other parts too.
func (c *connection) scheme() string {
	jdbc := regexp.MustCompile(`^\s*jdbc:(?:sqlite:(.+)|(postgresql|mysql|mariadb)://([^/:@]+)(?::([^/@]+))?/([^?;]*))`).FindStringSubmatch(c.attributes["CUSTOM_URL"])
	if jdbc != nil {
		c.product, c.host, c.port, c.database = cmp.Or(jdbc[2], "sqlite"), jdbc[3], jdbc[4], jdbc[1]+jdbc[5]
	}
	if c.access != "" && !strings.EqualFold(c.access, "Native") {
		return ""
	}
	return map[string]string{"POSTGRESQL": "postgres", "MYSQL": "mysql", "MARIADB": "mysql", "SQLITE": "sqlite"}[strings.ToUpper(c.product)]
}

// defaultURL returns the URL as the flow shows it, with the password in the environment. A run of the file itself gets
// the password that it has.
func (s *site) defaultURL(c *connection, key string) any {
	scheme := c.scheme()
	if scheme == "" || c.database == "" && scheme == "sqlite" {
		return Null
	} else if scheme == "sqlite" {
		return "sqlite:" + s.path(c.database)
	}
	place := "@" + cmp.Or(c.host, "localhost")
	if c.port != "" && c.port != "-1" {
		place += ":" + c.port
	}
	place += "/" + c.database + c.query()
	user := c.user
	if !hasVariable(user) {
		user = url.User(user).String()
	}
	shown := Raw(scheme+"://") + s.expandLoosely(user)
	password, unset := s.resolve(c.password)
	if password = unmask(password); password == "" {
		return shown + s.expandLoosely(place)
	}
	variable := key + "_PASSWORD"
	if found := reference().FindStringSubmatch(c.password); found != nil {
		variable = found[1] + found[2]
		s.params.find(variable).isPassword = true
	}
	realUser, _ := s.resolve(c.user)
	if realPlace, _ := s.resolve(place); unset == "" && !strings.HasPrefix(password, "AES") {
		s.hidden[key] = scheme + "://" + url.UserPassword(realUser, password).String() + realPlace
	}
	return shown + Raw(":${env:"+environmentName(variable)+"}") + s.expandLoosely(place)
}

// query returns those of the driver's options that change what a query sees, or how safely it travels.
func (c *connection) query() string {
	option := func(name string) string { return c.attributes["EXTRA_OPTION_"+strings.ToUpper(c.product)+"."+name] }
	var query []string
	if schema := option("currentSchema"); schema != "" && c.scheme() == "postgres" {
		query = append(query, "search_path="+schema)
	}
	if mode := option("sslmode"); mode != "" && c.scheme() == "postgres" {
		query = append(query, "sslmode="+mode)
	} else if option("ssl") == "true" && c.scheme() == "postgres" {
		query = append(query, "sslmode=verify-full")
	} else if option("useSSL") == "true" || option("requireSSL") == "true" {
		query = append(query, "tls=true")
	}
	if query == nil {
		return ""
	}
	return "?" + strings.Join(query, "&")
}

// unmask returns a password that Kettle has stored as "Encrypted ...", which is only an exclusive or with a fixed number.
func unmask(password string) string {
	digits, masked := strings.CutPrefix(password, "Encrypted ")
	if !masked {
		return password
	}
	mask, _ := new(big.Int).SetString("0933910847463829827159347601486730416058", 10)
	if n, ok := new(big.Int).SetString(strings.TrimSpace(digits), 16); ok {
		return string(n.Xor(n, mask).Bytes())
	}
	return ""
}
