# Installing, and the Debian package. install.sh holds the layout.
PREFIX ?= /usr/local

.PHONY: install uninstall deb
install: all
uninstall install:
	@BUILD=$(call quote,$(BUILD)) VERSION=$(VERSION) PREFIX=$(call quote,$(PREFIX)) \
		DESTDIR=$(call quote,$(DESTDIR)) sweep/packaging/install.sh $@

deb: all
	@BUILD=$(call quote,$(BUILD)) VERSION=$(VERSION) sweep/packaging/deb.sh
