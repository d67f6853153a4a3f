from django.urls import path

from accounts.views import account, google, language, link, privacy, shop, sign_in

urlpatterns = [
    path("language/", language.page, name="set_language"),
    path("sign-in/", sign_in.sign_in, name="sign_in"),
    path("sign-in/code/", sign_in.enter_code, name="sign_in_code"),
    path("sign-in/code/again/", sign_in.resend_code, name="resend_code"),
    path("sign-in/welcome/", sign_in.welcome, name="welcome"),
    path("sign-in/seats/", sign_in.claim_seats, name="claim_seats"),
    path("sign-in/google/", google.start, name="google_login"),
    path("sign-in/google/callback/", google.callback, name="google_callback"),
    path("sign-out/", sign_in.sign_out, name="sign_out"),
    path("me/<token>/", link.open_link, {"rescue": False}, name="private_link"),
    path("rescue/<token>/", link.open_link, {"rescue": True}, name="rescue_link"),
    path("account/", account.account, name="account"),
    path("account/new-link/", account.replace_link, name="replace_link"),
    path("account/sign-out-elsewhere/", account.sign_out_elsewhere, name="sign_out_elsewhere"),
    path("account/unblock/<int:pk>/", account.unblock, name="unblock"),
    path("account/unmute/<int:pk>/", account.unmute, name="unmute"),
    path("account/tokens/", account.api_tokens, name="api_tokens"),
    path("account/tokens/<int:pk>/revoke/", account.revoke_token, name="revoke_token"),
    path("account/address/", privacy.change_address, name="change_address"),
    path("account/data/", privacy.download_data, name="download_data"),
    path("account/delete/", privacy.delete_account, name="delete_account"),
    path("shop/", shop.shop, name="shop"),
    path("shop/<slug:key>/", shop.item_page, name="shop_item"),
]
