//! The `Lerp` derive macro. Use it through `twixt`, which re-exports it.
#![forbid(unsafe_code)]

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Data, DeriveInput, Error, Field, Member, Path, Result, Type, parse_quote};

/// Implements `Lerp` for a struct by blending each field.
///
/// A field marked `#[lerp(snap)]` needs only `Clone`: it keeps its start value and takes the goal's at the end.
/// `#[lerp(crate = path::to::twixt)]` on the struct names the library where it is not a direct dependency.
#[proc_macro_derive(Lerp, attributes(lerp))]
pub fn derive_lerp(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    expand(syn::parse_macro_input!(input)).unwrap_or_else(Error::into_compile_error).into()
}

fn expand(input: DeriveInput) -> Result<TokenStream> {
    let Data::Struct(data) = &input.data else {
        let advice = "`Lerp` can be derived only for a struct; animate an enum with `set` or `stepped`";
        return Err(Error::new(input.ident.span(), advice));
    };
    let library = library_path(&input)?;
    let lerp = quote!(#library::Lerp);

    let mut generics = input.generics.clone();
    let bounds = &mut generics.make_where_clause().predicates;
    bounds.push(parse_quote!(Self: ::core::clone::Clone));
    let mut snapped: Vec<Member> = Vec::new();
    let mut blended: Vec<Member> = Vec::new();
    let mut types: Vec<&Type> = Vec::new();
    for (member, field) in data.fields.members().zip(&data.fields) {
        let ty = &field.ty;
        if snaps(field)? {
            bounds.push(syn::parse2(quote_spanned!(ty.span()=> #ty: ::core::clone::Clone))?);
            snapped.push(member);
        } else {
            bounds.push(syn::parse2(quote_spanned!(ty.span()=> #ty: #lerp))?);
            blended.push(member);
            types.push(ty);
        }
    }

    // Components are numbered through the blended fields in order, and so are offsets.
    let in_field = |count: TokenStream, action: &dyn Fn(&Member) -> TokenStream| -> TokenStream {
        let actions = blended.iter().map(action);
        quote! {#(
            if index < <#types as #lerp>::#count {
                return #actions;
            }
            let index = index - <#types as #lerp>::#count;
        )*}
    };
    let component = in_field(quote!(COMPONENTS), &|field| quote!(#lerp::component(&value.#field, index)));
    let set_component =
        in_field(quote!(COMPONENTS), &|field| quote!(#lerp::set_component(&mut value.#field, index, to)));
    let difference = in_field(quote!(COMPONENTS), &|field| quote!(#lerp::difference(&from.#field, &to.#field, index)));
    let offset = in_field(quote!(OFFSETS), &|field| quote!(#lerp::offset_between(&from.#field, &to.#field, index)));

    let name = &input.ident;
    let (impl_generics, type_generics, where_clause) = generics.split_for_impl();
    Ok(quote! {
        #[automatically_derived]
        #[allow(unused_variables)]
        impl #impl_generics #lerp for #name #type_generics #where_clause {
            const COMPONENTS: usize = 0 #(+ <#types as #lerp>::COMPONENTS)*;
            const OFFSETS: usize = 0 #(+ <#types as #lerp>::OFFSETS)*;
            const IS_MEASURED: bool = true #(&& <#types as #lerp>::IS_MEASURED)*;

            #[inline]
            fn lerp(from: &Self, to: &Self, t: f32) -> Self {
                Self {
                    #(#blended: #lerp::lerp(&from.#blended, &to.#blended, t),)*
                    #(#snapped: ::core::clone::Clone::clone(if t == 1.0 { &to.#snapped } else { &from.#snapped }),)*
                }
            }
            fn plus(value: &Self, change: &Self) -> Self {
                Self {
                    #(#blended: #lerp::plus(&value.#blended, &change.#blended),)*
                    #(#snapped: ::core::clone::Clone::clone(&value.#snapped),)*
                }
            }
            fn component(value: &Self, index: usize) -> f64 { #component 0.0 }
            fn set_component(value: &mut Self, index: usize, to: f64) { #set_component }
            fn difference(from: &Self, to: &Self, index: usize) -> f64 { #difference 0.0 }
            fn offset_between(from: &Self, to: &Self, index: usize) -> f64 { #offset 0.0 }
            fn add_offsets(value: &mut Self, offset: &dyn ::core::ops::Fn(usize) -> f64) {
                let first = 0;
                #(
                    #lerp::add_offsets(&mut value.#blended, &|index| offset(first + index));
                    let first = first + <#types as #lerp>::OFFSETS;
                )*
            }
            fn take_back(value: &mut Self, base: &Self, shown: &Self) {
                #(#lerp::take_back(&mut value.#blended, &base.#blended, &shown.#blended);)*
            }
        }
    })
}

fn library_path(input: &DeriveInput) -> Result<Path> {
    let mut path: Path = parse_quote!(::twixt);
    for attribute in input.attrs.iter().filter(|attribute| attribute.path().is_ident("lerp")) {
        attribute.parse_nested_meta(|option| {
            if !option.path.is_ident("crate") {
                return Err(option.error("the only option on a struct is `#[lerp(crate = path)]`"));
            }
            path = option.value()?.parse()?;
            Ok(())
        })?;
    }
    Ok(path)
}

fn snaps(field: &Field) -> Result<bool> {
    let mut snaps = false;
    for attribute in field.attrs.iter().filter(|attribute| attribute.path().is_ident("lerp")) {
        attribute.parse_nested_meta(|option| {
            snaps = option.path.is_ident("snap");
            if snaps { Ok(()) } else { Err(option.error("the only option on a field is `#[lerp(snap)]`")) }
        })?;
    }
    Ok(snaps)
}
