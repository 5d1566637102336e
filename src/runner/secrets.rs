//! Makes sure, by trying, that a submission can neither read the staff's secrets nor write its own result.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::{PROTECTIONS, Runner};

impl Runner {
    /// A runner whose submissions cannot read `secrets` or change `results`. Where the sandbox alone would let them,
    /// they run as other users, which only root can arrange.
    pub fn keeping_secret(mut self, secrets: &[PathBuf], results: Option<&Path>) -> Result<Runner> {
        let Some(leak) = self.leak(secrets, results)? else { return Ok(self) };
        let trial = self.setup.folder.use_spare_users().and_then(|()| self.leak(secrets, results));
        let trouble = || {
            format!(
                "the sandbox is partial here, so a submission could {leak}. Running it as another user failed too: \
                 that needs root, and a Python and a temporary folder that every user may reach"
            )
        };
        match trial.with_context(trouble)? {
            Some(leak) => bail!("the sandbox is partial here, and even as another user a submission could {leak}"),
            None => Ok(self),
        }
    }

    /// The first thing that a submission could do and must not.
    fn leak(&self, secrets: &[PathBuf], results: Option<&Path>) -> Result<Option<String>> {
        let mut worker = self.worker();
        let in_force = worker.probe()?;
        for (name, act) in PROTECTIONS {
            // Taking too much memory gives nothing away.
            if name != "memory" && !in_force.iter().any(|held| held == name) {
                return Ok(Some(act.into()));
            }
        }
        let mut stops = |protection: &str, path: &Path| -> Result<bool> {
            Ok(worker.probe_file(&std::path::absolute(path)?)?.iter().any(|held| held == protection))
        };
        for path in secrets {
            if !stops("reading", path)? {
                return Ok(Some(format!("read {}", path.display())));
            }
        }
        if let Some(path) = results
            && !stops("writing", path)?
        {
            return Ok(Some(format!("change {}", path.display())));
        }
        Ok(None)
    }
}
