//! What the server's TLS and its database's have in common.

use std::path::Path;
use std::sync::Arc;

use anyhow::Context;
use tokio_rustls::rustls::crypto::{self, CryptoProvider};
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};

#[allow(deprecated, reason = "sqlx needs ring, and a second provider is a long build")]
pub fn provider() -> Arc<CryptoProvider> {
    crypto::ring::default_provider().into()
}

/// A chain of certificates and its key, from PEM files.
pub fn read_identity(
    cert: &Path,
    key: &Path,
) -> anyhow::Result<(Vec<CertificateDer<'static>>, PrivateKeyDer<'static>)> {
    let cannot_read = |path: &Path| format!("cannot read {}", path.display());
    let chain = CertificateDer::pem_file_iter(cert).and_then(Iterator::collect);
    let chain = chain.with_context(|| cannot_read(cert))?;
    Ok((chain, PrivateKeyDer::from_pem_file(key).with_context(|| cannot_read(key))?))
}
