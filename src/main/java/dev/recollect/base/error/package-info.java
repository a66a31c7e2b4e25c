/** Failures that carry a message for the user. Any other exception is a fault of ours. */
package dev.recollect.base.error;
