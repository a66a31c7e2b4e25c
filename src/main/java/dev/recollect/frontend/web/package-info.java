/**
 * The web page's two frontends: {@link dev.recollect.frontend.web.LocalPage} for one user's memory,
 * and {@link dev.recollect.frontend.web.TeamPage} for a team server. Each decides who is asking and
 * which views they get. {@code frame} then answers the request, and {@code view} holds a class for
 * each view.
 */
package dev.recollect.frontend.web;
