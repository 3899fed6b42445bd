//! What a solver may use, and how it gets a set of pattern databases within that.

use std::sync::Arc;

use super::event::Event;
use crate::answer::BuildError;
use crate::limits::{Limit, MemoryBudget, SearchBudget};
use crate::pdb::{Cache, Catalog, LoadError, PdbPool, PdbSet, TableFile, Workers};
use crate::platform::{Cores, HAS_FILES, Simd};

type Listener = Arc<dyn Fn(&Event) + Send + Sync>;

#[derive(Clone)]
pub(crate) struct Resources {
    pub(crate) cores: Arc<Cores>,
    pub(crate) memory: MemoryBudget,
    pub(crate) simd: Simd,
    pub(crate) cache: Option<Cache>,
    pub(crate) listener: Option<Listener>,
    pub(super) pool: Arc<PdbPool>,
}

impl Resources {
    pub(crate) fn new(
        memory: MemoryBudget,
        cache: Option<Cache>,
        listener: Option<Listener>,
    ) -> Self {
        let cores = Cores::new(memory.threads() as usize).into();
        Self { cores, memory, simd: Simd::detect(), cache, listener, pool: Arc::default() }
    }

    pub(crate) fn report(&self, event: &Event) {
        if let Some(listener) = &self.listener {
            listener(event);
        }
    }

    pub(crate) fn workers<'a>(&self, budget: SearchBudget<'a>) -> Workers<'a> {
        Workers { threads: self.cores.total(), simd: self.simd, budget }
    }

    pub(super) fn cache(&self) -> Option<&Cache> {
        self.cache.as_ref().filter(|_| HAS_FILES)
    }

    pub(super) fn cache_with(&self, catalog: &Catalog) -> Option<&Cache> {
        self.cache().filter(|cache| cache.find(catalog).is_some())
    }

    /// Fills a set from the cache, and returns whether there was a sound file.
    pub(super) fn load(&self, set: &PdbSet, budget: SearchBudget) -> Result<bool, Limit> {
        let Some(cache) = self.cache_with(&set.catalog) else { return Ok(false) };
        let claim = self.memory.claim(set.bytes(), set.catalog.is_essential)?;
        match cache.load(set, &self.workers(budget), claim) {
            Ok(()) => Ok(true),
            Err(LoadError::Limit(limit)) => Err(limit),
            Err(LoadError::Unsound(error)) => {
                self.report(&Event::Damaged { path: &cache.path(&set.catalog), error: &error });
                Ok(false)
            }
        }
    }

    pub(super) fn build(&self, set: &PdbSet, budget: SearchBudget) -> Result<(), Limit> {
        let claim = self.memory.claim(set.build_bytes(), set.catalog.is_essential)?;
        let progress = |done| self.report(&Event::Building { size: set.catalog.layout.size, done });
        set.build(&self.workers(budget), claim, &progress)
    }

    /// Fills a set in either way, and returns whether there was a sound file.
    pub(super) fn load_or_build(&self, set: &PdbSet, budget: SearchBudget) -> Result<bool, Limit> {
        let was_stored = self.load(set, budget)?;
        if !was_stored {
            self.build(set, budget)?;
        }
        Ok(was_stored)
    }

    /// Fills a set that the user has asked for, and sees that the cache has it. Of several processes
    /// that do so at once, one builds, and the others wait for it, up to their time limit.
    pub(super) fn load_or_build_and_pin(
        &self,
        set: &PdbSet,
        budget: SearchBudget,
    ) -> Result<Option<TableFile>, BuildError> {
        let Some(cache) = self.cache() else { return Ok(self.build(set, budget).map(|()| None)?) };
        let _lock = cache.lock_for_building(&set.catalog, || budget.check(0).is_ok());
        budget.check(0)?;
        let file = if self.load_or_build(set, budget)? {
            cache.find(&set.catalog)
        } else {
            self.store(set, true)?
        };
        // An earlier search may have stored it unasked.
        cache.pin(&set.catalog);
        Ok(file)
    }

    /// Writes a set to the cache, if there is one.
    pub(super) fn store(
        &self,
        set: &PdbSet,
        is_pinned: bool,
    ) -> Result<Option<TableFile>, BuildError> {
        let Some(cache) = self.cache() else { return Ok(None) };
        let failed = |error| BuildError::Store { folder: cache.folder().into(), error };
        let file = cache.store(set, is_pinned).map_err(failed)?;
        self.report(&Event::Stored(&file));
        Ok(Some(file))
    }
}
