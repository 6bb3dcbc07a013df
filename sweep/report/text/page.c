/* report.html: one file, with no script, that fetches nothing. */
#include "report/text/page.h"

#include "report/chart/figure.h"
#include "report/text/prose.h"

static const char head[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src "
    "'unsafe-inline'\">\n"
    "<style>\n"
    "body { max-width: 62rem; margin: 2rem auto; padding: 0 1rem; background: #fff; color: #1b1f24;\n"
    "  font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere }\n"
    "h1 { font-size: 1.8rem; margin: 0 }\n"
    "h2 { font-size: 1.25rem; margin: 2.2rem 0 .8rem; padding-bottom: .2rem; border-bottom: 1px solid "
    "#e2e6ea }\n"
    "p.headline, p.note, p.warning, p.bad { padding: .6rem .9rem; border-left: 5px solid #9aa4ae;\n"
    "  background: #f4f6f8 }\n"
    "p.headline { font-size: 1.15rem; font-weight: 400; color: #1b1f24 }\n"
    ".good { color: #00664a }\n"
    ".bad { color: #a31621; font-weight: 600 }\n"
    ".warning { color: #7a4b00 }\n"
    "p.headline.good { border-color: #009e73; background: #ebf8f3 }\n"
    "p.bad { border-color: #a31621; background: #fdf0ef }\n"
    "p.warning { border-color: #e69f00; background: #fff3d6; color: #5c3a00 }\n"
    "dl { display: grid; grid-template-columns: fit-content(30%) 1fr; gap: .15rem 1.2rem }\n"
    "dt, th { color: #5c6670 }\n"
    "dd { margin: 0 }\n"
    ".scroll, pre { overflow-x: auto; margin: 1rem 0 }\n"
    "pre { white-space: pre-wrap; padding: .6rem .9rem; background: #f4f6f8 }\n"
    "table { border-collapse: collapse; font-variant-numeric: tabular-nums; overflow-wrap: normal }\n"
    "th, td { padding: .2rem .7rem; border-bottom: 1px solid #e2e6ea; text-align: right; white-space: nowrap "
    "}\n"
    ".text { text-align: left }\n"
    "figure { margin: 1rem 0; border: 1px solid #e2e6ea; border-radius: 6px; break-inside: avoid }\n"
    "figure > svg { display: block; stroke-linecap: round; stroke-linejoin: round }\n"
    ".flames { display: flex; flex-wrap: wrap; align-items: end; gap: 0 1rem; font-size: 12px }\n"
    ".flames figure { flex: 1 1 20rem; margin: .4rem 0; border: 0 }\n"
    "figcaption { font-size: 14px; font-weight: 600 }\n"
    ".key { font-size: 13px }\n"
    ".key span { display: inline-block; margin-bottom: .2rem; padding: 0 .4rem }\n"
    ".hover:hover { stroke: #1b1f24; stroke-width: 2 }\n"
    "figure > .narrow { display: none }\n"
    "summary { margin: 1rem 0; padding: .6rem .9rem; border: 1px solid #9aa4ae; border-radius: 6px;\n"
    "  font-weight: 600; cursor: pointer; break-after: avoid }\n"
    "@media screen and (max-width: 640px) {\n"
    "  body { margin: 1rem auto; padding: 0 .6rem }\n"
    "  h1 { font-size: 1.4rem }\n"
    "  p.headline { font-size: 1rem }\n"
    "  dl { display: block }\n"
    "  dd { margin: 0 0 .3rem .8rem }\n"
    "  table { font-size: 13px }\n"
    "  th, td { padding: .2rem .4rem }\n"
    "  th:first-child, td:first-child { position: sticky; left: 0; background: #fff; white-space: normal }\n"
    "  .scroll { background: linear-gradient(to left, #fff 50%, #fff0) right / 3rem 100% no-repeat local,\n"
    "    linear-gradient(to left, #0003, #0000) right / 1rem 100% no-repeat }\n"
    "  figure > .wide, .hint { display: none }\n"
    "  figure > .narrow { display: block }\n"
    "}\n"
    "@media print {\n"
    "  body { margin: 0; padding: 0; font-size: 10pt; print-color-adjust: exact }\n"
    "  h2 { break-after: avoid; margin-top: 1.2rem }\n"
    "  p.headline { font-size: 11pt }\n"
    "  figure { margin: .6rem 0 }\n"
    "  figure > svg { width: 100%; max-height: 4.4in }\n"
    "  p, dl, table { break-inside: avoid }\n"
    "  table { font-size: 8pt }\n"
    "  th, td { padding: .1rem .35rem }\n"
    "  .text { white-space: normal }\n"
    "  .scroll { overflow: visible }\n"
    "  .hint { display: none }\n"
    "}\n"
    "</style>\n";

void page_write(FILE *out, const char *title, Sections *sections, const void *subject) {
    fprintf(out, "%s<title>", head);
    prose_put_xml(out, title);
    fputs("</title>\n</head>\n<body>\n", out);
    writer_write(writer_for_html, out, NULL, sections, subject);
    fputs("</body>\n</html>\n", out);
}

void page_figures(Writer *writer, Charts charts) {
    if (charts.count > 0) {
        writer->heading(writer, HEADING_SECTION, "Pictures");
        fputs("<p class=\"hint\">Rest the pointer on a mark to see its values.</p>\n", writer->out);
    }
    for (size_t i = 0; i < charts.count; i++)
        figure_put(writer->out, &charts.items[i]);
}
