/** The processes that own data and run operations: the daemon, and the team server. */
package dev.recollect.host;
