//! Setting an assignment of one's own, and opening what earlier releases stored.

mod drivers;
mod forms;
mod proving;
mod refusals;
mod rules;
mod stored;
mod workshop;
