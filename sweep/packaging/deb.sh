#!/bin/sh
# Packs the built project as BUILD/simsweep_VERSION_ARCHITECTURE.deb. make runs this, and sets both.
set -eu
umask 022

packaging=$PWD/sweep/packaging
output=$(realpath "$BUILD")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# dpkg-shlibdeps expects the layout of a source package.
stage=$work/debian/simsweep
DESTDIR=$stage PREFIX=/usr "$packaging/install.sh" install >/dev/null
mkdir "$stage/DEBIAN"
echo 'Source: simsweep' >"$work/debian/control"
rm "$stage/usr/lib/simsweep/receipt"
# Debian keeps those that suit every architecture in share.
mv "$stage/usr/lib/pkgconfig" "$stage/usr/share"

set -- "$stage"/usr/bin/*
for file in "$stage"/usr/lib/simsweep/*; do
    [ -d "$file" ] || set -- "$@" "$file"
done
strip --strip-unneeded --remove-section=.comment "$@"
libraries=$(cd "$work" && dpkg-shlibdeps -O "$@")

maintainer=$(sed -n 's/^Maintainer: //p' "$packaging/control.in")
docs=$stage/usr/share/doc/simsweep
printf 'simsweep (%s) unstable; urgency=medium\n\n  * See CHANGELOG.md.\n\n -- %s  %s\n' \
    "$VERSION" "$maintainer" "$(date -uR -d "@${SOURCE_DATE_EPOCH:-$(date +%s)}")" >"$docs/changelog"
printf 'simsweep is maintained by\n%s.\n\nIts source states no licence.\n' "$maintainer" >"$docs/copyright"
mkdir -p "$stage/usr/share/lintian/overrides"
printf '# The source has no notice to copy.\nsimsweep: copyright-without-copyright-notice\n' \
    >"$stage/usr/share/lintian/overrides/simsweep"
gzip -9n "$docs/changelog" "$stage"/usr/share/man/man1/*

cd "$stage"
sed -e "s/@VERSION@/$VERSION/" -e "s/@ARCHITECTURE@/$(dpkg --print-architecture)/" \
    -e "s/@SIZE@/$(du -sk usr | cut -f1)/" -e "s/@LIBRARIES@/${libraries#shlibs:Depends=}/" \
    "$packaging/control.in" >DEBIAN/control
find usr -type f -exec md5sum {} + | sort -k2 >DEBIAN/md5sums
dpkg-deb --root-owner-group --build . "$output"
