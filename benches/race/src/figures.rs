//! Medians, and the Markdown tables that they go into.

/// The value that this `share` of the values do not exceed. There has to be at least one.
pub fn quantile(values: impl IntoIterator<Item = f64>, share: f64) -> f64 {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    let place = share * (values.len() - 1) as f64;
    values[place.floor() as usize].midpoint(values[place.ceil() as usize])
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    quantile(values, 0.5)
}

/// Runs that follow each other meet the same load on the machine, so times are divided round by
/// round.
pub fn median_ratio(times: &[f64], by: &[f64]) -> f64 {
    median(times.iter().zip(by).map(|(time, by)| time / by))
}

pub fn three_digits(value: f64) -> String {
    let decimals = (2.0 - value.abs().log10().floor()).clamp(0.0, 6.0) as usize;
    format!("{value:.decimals$}")
}

pub fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// Prints its rows as they come, and its head only with the first.
pub struct Table<const COLUMNS: usize> {
    head: Option<(&'static str, [&'static str; COLUMNS])>,
}

impl<const COLUMNS: usize> Table<COLUMNS> {
    pub fn new(caption: &'static str, columns: [&'static str; COLUMNS]) -> Self {
        Self { head: Some((caption, columns)) }
    }

    pub fn row(&mut self, cells: [&str; COLUMNS]) {
        if let Some((caption, columns)) = self.head.take() {
            println!("\n{caption}\n\n| {} |\n|{}", columns.join(" | "), "---|".repeat(COLUMNS));
        }
        println!("| {} |", cells.join(" | "));
    }
}
