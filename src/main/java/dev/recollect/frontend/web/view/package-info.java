/**
 * The views. Each class mounts its addresses on a {@link dev.recollect.frontend.web.site.Site},
 * turns fields into an operation's request, and its result into HTML. No rule about access, masking
 * or limits lives here. {@link dev.recollect.frontend.web.view.PageLinks} holds the addresses by
 * which views refer to each other.
 */
package dev.recollect.frontend.web.view;
