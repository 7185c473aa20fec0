"""Django's settings, derived from `config`."""

import secrets
from urllib.parse import urlsplit

from resleeve.server import limits
from resleeve.server.config import config
from resleeve.server.store.connection import database_settings

_config = config()

DEBUG = False
# Nothing is signed: tokens are random and looked up, so no two processes need the same key.
SECRET_KEY = secrets.token_urlsafe(64)
# Without a proxy, phones come by whatever name or number the network gives this machine.
ALLOWED_HOSTS = (
    [urlsplit(_config.public_url).hostname or "", "localhost", "127.0.0.1", "[::1]"]
    if _config.public_url
    else ["*"]
)
CSRF_TRUSTED_ORIGINS = [_config.public_url] if _config.public_url else []
CSRF_FAILURE_VIEW = "resleeve.server.gateway.error_replies.cross_site"
CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _config.https
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = _config.https
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if _config.https else 0
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if _config.https else None
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
# Browsers ignore this header on plain HTTP, and complain about it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _config.https else None

INSTALLED_APPS = ["resleeve.server.store"]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "resleeve.server.gateway.middleware.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
]
ROOT_URLCONF = "resleeve.server.urls"

DATABASES = {"default": database_settings(_config)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATA_UPLOAD_MAX_MEMORY_SIZE = limits.REQUEST_BYTES
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000

USE_I18N = False
USE_TZ = True
TIME_ZONE = "UTC"

# Django's own loggers quote the path, and the path of a link holds its token.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"dated": {"format": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "dated"},
        "nowhere": {"class": "logging.NullHandler"},
    },
    "loggers": {
        "django": {"handlers": ["nowhere"], "propagate": False},
        "resleeve": {"handlers": ["stderr"], "level": "INFO"},
    },
}
