//! TLS to a host whose certificate need not be verified, and cannot be parsed.
//!
//! sqlx parses every certificate, and so fails on version 1, which PostgreSQL's manual has people
//! make. It takes neither a verifier nor a stream of ours, so it is given a private Unix socket.

use std::sync::Arc;

use anyhow::{Result, ensure};
use sqlx::postgres::{PgConnectOptions, PgSslMode};
use tempfile::TempDir;
use tokio::io::{self, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::sync::OnceCell;
use tokio_rustls::TlsConnector;
use tokio_rustls::rustls::client::danger::{
    HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier,
};
use tokio_rustls::rustls::crypto::CryptoProvider;
use tokio_rustls::rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use tokio_rustls::rustls::sign::{CertifiedKey, SingleCertAndKey};
use tokio_rustls::rustls::{ClientConfig, DigitallySignedStruct, Error, SignatureScheme};

use crate::store::QUERY_TIMEOUT;
use crate::tls;

/// The length of the message, and its code.
const SSL_REQUEST: [u32; 2] = [8, 80_877_103];

pub struct Tunnel {
    options: PgConnectOptions,
    address: String,
    /// The files of the client's certificate and key.
    identity: Option<(String, String)>,
    folder: OnceCell<TempDir>,
}

impl Tunnel {
    pub fn new(
        options: &PgConnectOptions,
        hostaddr: Option<&str>,
        identity: Option<(&str, &str)>,
    ) -> Tunnel {
        Tunnel {
            options: options.clone(),
            address: hostaddr.unwrap_or(options.get_host()).into(),
            identity: identity.map(|(cert, key)| (cert.into(), key.into())),
            folder: OnceCell::new(),
        }
    }

    /// The options that lead through it.
    pub async fn open(&self) -> Result<PgConnectOptions> {
        let folder = self.folder.get_or_try_init(async || self.listen()).await?;
        Ok(self.options.clone().socket(folder).ssl_mode(PgSslMode::Disable))
    }

    #[cfg(unix)]
    fn listen(&self) -> Result<TempDir> {
        let private = std::os::unix::fs::PermissionsExt::from_mode(0o700);
        let folder =
            tempfile::Builder::new().prefix("boardhouse-").permissions(private).tempdir()?;
        let (host, port) = (self.options.get_host(), self.options.get_port());
        let mut listener =
            tokio::net::UnixListener::bind(folder.path().join(format!(".s.PGSQL.{port}")))?;
        tracing::info!(host, port, socket = %folder.path().display(), "relaying to PostgreSQL");
        let upstream = Arc::new(Upstream {
            address: (self.address.clone(), port),
            name: host.to_owned().try_into()?,
            connector: self.connector()?,
        });
        tokio::spawn(async move {
            loop {
                // It waits out a lack of file descriptors.
                let (client, _) = axum::serve::Listener::accept(&mut listener).await;
                let upstream = upstream.clone();
                tokio::spawn(async move {
                    if let Err(cause) = upstream.relay(client).await {
                        tracing::warn!(%cause, "cannot relay to PostgreSQL");
                    }
                });
            }
        });
        Ok(folder)
    }

    #[cfg(not(unix))]
    fn listen(&self) -> Result<TempDir> {
        anyhow::bail!("its certificate must be of X.509 version 3")
    }

    fn connector(&self) -> Result<TlsConnector> {
        let provider = tls::provider();
        let builder = ClientConfig::builder_with_provider(provider.clone())
            .with_safe_default_protocol_versions()?
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(AnyCertificate(provider.clone())));
        let Some((cert, key)) = &self.identity else {
            return Ok(Arc::new(builder.with_no_client_auth()).into());
        };
        let (chain, key) = tls::read_identity(cert.as_ref(), key.as_ref())?;
        let identity = CertifiedKey::new(chain, provider.key_provider.load_private_key(key)?);
        let identity = Arc::new(SingleCertAndKey::from(identity));
        Ok(Arc::new(builder.with_client_cert_resolver(identity)).into())
    }
}

struct Upstream {
    address: (String, u16),
    name: ServerName<'static>,
    connector: TlsConnector,
}

impl Upstream {
    /// It ends when either side does, since a silent host would never end its own.
    async fn relay(&self, client: impl AsyncRead + AsyncWrite) -> Result<()> {
        let connect = async {
            let mut socket = TcpStream::connect(&self.address).await?;
            socket.set_nodelay(true)?;
            socket.write_all(SSL_REQUEST.map(u32::to_be_bytes).as_flattened()).await?;
            ensure!(socket.read_u8().await? == b'S', "it no longer offers TLS");
            Ok(self.connector.connect(self.name.clone(), socket).await?)
        };
        let host = tokio::time::timeout(QUERY_TIMEOUT, connect).await??;
        let ((mut from_client, mut to_client), (mut from_host, mut to_host)) =
            (io::split(client), io::split(host));
        tokio::select! {
            _ = io::copy(&mut from_client, &mut to_host) => Ok(()),
            _ = io::copy(&mut from_host, &mut to_client) => Ok(()),
        }
    }
}

/// Where any certificate will do, its signature of the handshake proves nothing either.
#[derive(Debug)]
struct AnyCertificate(Arc<CryptoProvider>);

impl ServerCertVerifier for AnyCertificate {
    fn verify_server_cert(
        &self,
        _: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: &ServerName<'_>,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        _: &[u8],
        _: &CertificateDer<'_>,
        _: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        Ok(HandshakeSignatureValid::assertion())
    }

    fn verify_tls13_signature(
        &self,
        _: &[u8],
        _: &CertificateDer<'_>,
        _: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        Ok(HandshakeSignatureValid::assertion())
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.0.signature_verification_algorithms.supported_schemes()
    }
}
