//! The GPU's entry points for one `family`. `generate` compiles this once for each.

#![no_std]
#![feature(abi_ptx, asm_experimental_arch, stdarch_nvptx)]

use core::arch::nvptx::{_block_dim_x, _block_idx_x, _thread_idx_x};
use core::arch::{asm, global_asm};

use boardhouse_kernels::jobs::{Fault, Job, SearchJob, StepJob};

// Where the panic handler finds the batch's faults.
global_asm!(".shared .align 8 .u64 faults_of_block;");

#[unsafe(no_mangle)]
pub unsafe extern "ptx-kernel" fn step(job: StepJob) {
    unsafe { run(&job) }
}

#[unsafe(no_mangle)]
pub unsafe extern "ptx-kernel" fn search(job: SearchJob) {
    unsafe { run(&job) }
}

#[inline(always)]
unsafe fn run(job: &impl Job) {
    if row() < job.games().settings.size {
        unsafe {
            asm!("st.shared.u64 [faults_of_block], {};", in(reg64) job.games().faults);
            job.run::<family::Flat>(row());
        }
    }
}

#[inline(always)]
fn row() -> usize {
    unsafe { _block_idx_x() as usize * _block_dim_x() as usize + _thread_idx_x() as usize }
}

/// Ends only this thread. A trap would end the CUDA context, which PyTorch shares.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    unsafe {
        let faults: *mut u64;
        asm!("ld.shared.u64 {}, [faults_of_block];", out(reg64) faults);
        Fault::Internal.report(faults, row());
        asm!("exit;", options(noreturn))
    }
}
