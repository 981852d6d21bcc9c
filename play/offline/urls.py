from django.urls import path

from play.offline import views

app_name = "offline"
urlpatterns = [
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("icons/<slug:name>.png", views.icon, name="icon"),
    path("worker.js", views.worker, name="worker"),
    path("offline/", views.offline_page, name="page"),
]
