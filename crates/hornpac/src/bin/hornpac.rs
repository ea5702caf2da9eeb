//! The `hornpac` command.

// The system's allocator grows a second thread's memory page by page, which shows in short runs.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    hornpac::cli::main(std::env::args_os()).into()
}
