/** What a user can do, as operations, and the logic behind them. */
package dev.recollect.feature;
