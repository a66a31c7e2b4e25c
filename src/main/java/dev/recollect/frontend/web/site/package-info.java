/**
 * What every view stands on. {@link dev.recollect.frontend.web.site.Site} makes the checks, calls
 * the view and sends its reply.
 *
 * <p>Pages are made here, as j2html trees, which escape every text and attribute. Only {@link
 * dev.recollect.frontend.web.site.MarkdownRenderer} emits raw HTML. The scripts and the style sheet
 * are resources of this package; they act on {@code data-} attributes, which the top of {@code
 * page.js} lists.
 *
 * <p>A GET changes nothing. A change is a POST that answers with a message and where to go next.
 * Its form is a page with an address of its own, which the script shows in a dialog.
 */
package dev.recollect.frontend.web.site;
