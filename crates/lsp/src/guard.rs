//! Sees to it that every request gets one response, whatever its handler does.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll};

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use tower_lsp_server::jsonrpc::{Error, Request, Response};
use tower_service::Service;

use crate::gate;

pub struct Guard<S> {
    pub service: S,
    pub was_shut_down: Arc<AtomicBool>,
}

impl<S> Service<Request> for Guard<S>
where
    S: Service<Request, Response = Option<Response>>,
    S::Future: Send + 'static,
    S::Error: Send + 'static,
{
    type Response = Option<Response>;
    type Error = S::Error;
    type Future = BoxFuture<'static, Result<Option<Response>, S::Error>>;

    fn poll_ready(&mut self, context: &mut Context<'_>) -> Poll<Result<(), S::Error>> {
        self.service.poll_ready(context)
    }

    fn call(&mut self, request: Request) -> Self::Future {
        if request.method() == gate::REFUSED {
            let response = request.into_parts().2.and_then(|response| serde_json::from_value(response).ok());
            return std::future::ready(Ok(response)).boxed();
        }
        let id = request.id().cloned();
        let was_shut_down = (request.method() == "shutdown").then(|| self.was_shut_down.clone());
        let handled = AssertUnwindSafe(self.service.call(request)).catch_unwind();
        handled
            .map(move |outcome| {
                let failed = |error| id.map(|id| Response::from_error(id, error));
                let response = match outcome {
                    // tower-lsp-server leaves an unknown `$/` request unanswered.
                    Ok(response) => response?.or_else(|| failed(Error::method_not_found())),
                    Err(_) => failed(Error {
                        message: "corelab failed on this request; please report it".into(),
                        ..Error::internal_error()
                    }),
                };
                if let Some(flag) = was_shut_down.filter(|_| response.as_ref().is_some_and(Response::is_ok)) {
                    flag.store(true, Ordering::Relaxed);
                }
                Ok(response)
            })
            .boxed()
    }
}
