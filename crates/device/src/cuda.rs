//! Loading the PTX and launching it, by NVIDIA's driver alone.

use std::collections::BTreeMap;
use std::ffi::{CStr, CString, c_void};
use std::sync::{Mutex, PoisonError};

use boardhouse_catalog::{ByFamily, RuleSets, with_families};
use boardhouse_core::{Error, Result};
use boardhouse_kernels::jobs::{Job, SearchJob, StepJob};
use cudarc::driver::result::{self, DriverError};
use cudarc::driver::sys;

/// Of a block. Half a warp is quicker than a whole one, since its threads take turns where their
/// games differ, and a usual batch is too small to fill a GPU.
const THREADS: usize = 16;

macro_rules! ptx_of_families {
    ($($family:ident in $home:ident,)*) => {
        /// The name of a family's crate, and its PTX, which `ptx/generate` writes.
        fn ptx(rules: &ByFamily<RuleSets>) -> (&'static str, &'static str) {
            match rules {
                $(ByFamily::$family(_) => {
                    (stringify!($home), include_str!(concat!("../ptx/", stringify!($home), ".ptx")))
                })*
            }
        }
    };
}

with_families!([ptx_of_families]);

/// A family's kernels in a device's primary context, which is PyTorch's too. They stay loaded.
#[derive(Clone, Copy)]
pub(crate) struct Module {
    context: usize,
    step: usize,
    search: usize,
}

impl Module {
    pub fn load(rules: &ByFamily<RuleSets>, ordinal: i32) -> Result<Module> {
        static LOADED: Mutex<BTreeMap<(&str, i32), Module>> = Mutex::new(BTreeMap::new());
        // SAFETY: it only tries to open the driver's library.
        if !unsafe { sys::is_culib_present() } {
            return Err(Error::Argument(
                "device=\"cuda\" needs NVIDIA's driver, which was not found; \
                 device=\"cpu\" runs anywhere"
                    .into(),
            ));
        }
        let (family, ptx) = ptx(rules);
        let mut loaded = LOADED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&module) = loaded.get(&(family, ordinal)) {
            return Ok(module);
        }
        let module = Module::compile(&CString::new(ptx).expect("PTX is text"), ordinal)
            .map_err(|error| refusal("load the kernels", error))?;
        Ok(*loaded.entry((family, ordinal)).or_insert(module))
    }

    fn compile(ptx: &CStr, ordinal: i32) -> Result<Module, DriverError> {
        result::init()?;
        let device = result::device::get(ordinal)?;
        // SAFETY: each handle comes from the driver, and none is ever released.
        unsafe {
            let context = result::primary_ctx::retain(device)? as usize;
            within(context, || {
                let module = result::module::load_data(ptx.as_ptr().cast())?;
                let function = |name| {
                    let name = CString::new(name).expect("a name is text");
                    result::module::get_function(module, name).map(|function| function as usize)
                };
                let (step, search) = (function(StepJob::NAME)?, function(SearchJob::NAME)?);
                Ok(Module { context, step, search })
            })
        }
    }

    /// # Safety
    /// As for `Kernels::launch`.
    pub unsafe fn launch<J: Job>(&self, job: &J, stream: usize) -> Result<()> {
        let function = if J::NAME == StepJob::NAME { self.step } else { self.search };
        let size = job.games().settings.size;
        let (blocks, mut job) = (size.div_ceil(THREADS) as u32, *job);
        let arguments = &mut [(&raw mut job).cast::<c_void>()];
        // SAFETY: the kernel takes this job by value, and the caller vouches for its addresses.
        let launched = unsafe {
            within(self.context, || {
                let (grid, block) = ((blocks, 1, 1), (THREADS as u32, 1, 1));
                result::launch_kernel(function as _, grid, block, 0, stream as _, arguments)
            })
        };
        launched.map_err(|error| refusal("launch a kernel", error))
    }
}

/// Does `work` in a context, and leaves the thread's current device as it was.
unsafe fn within<T>(
    context: usize,
    work: impl FnOnce() -> Result<T, DriverError>,
) -> Result<T, DriverError> {
    // SAFETY: the context is retained for good.
    unsafe {
        sys::cuCtxPushCurrent_v2(context as _).result()?;
        let done = work();
        sys::cuCtxPopCurrent_v2(&mut std::ptr::null_mut()).result().and(done)
    }
}

fn refusal(what: &str, error: DriverError) -> Error {
    if error.0 == sys::CUresult::CUDA_ERROR_OUT_OF_MEMORY {
        return Error::Limit(format!("the GPU has too little memory left to {what}"));
    }
    let cause = error.error_string().map_or("no cause given".into(), CStr::to_string_lossy);
    Error::State(format!(
        "NVIDIA's driver could not {what}: {cause}. They need a GPU of compute capability 7.5 or later"
    ))
}
